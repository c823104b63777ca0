"""Downloads into the cache. A file appears there only when it is whole and its checksum is right."""

from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from kg.errors import KgError
from kg.model import digest
from kg.paths import cache_folder
from kg.progress import track

if TYPE_CHECKING:
    import pooch

OFFLINE_HINT = (
    "Connect to the network, or run `kg fetch` on a connected machine and set KG_CACHE to a copy of its cache."
)


def download(url: str, sha256: str | None = None, name: str | None = None) -> Path:
    """The cached copy of the URL, fetched if there is none."""
    path = cache_folder("downloads") / digest(url) / (name or Path(urlsplit(url).path).name or "download")
    if not path.exists():
        fetch(url, path, sha256, title=path.name, progress=True)
    return path


def fetch(url: str, path: Path, sha256: str | None, *, title: str, progress: bool = False) -> None:
    import pooch
    import requests
    from urllib3.util import Retry

    def stream(url: str, output_file: str, _: "pooch.Pooch | None") -> None:
        # pooch's own draft is private to this user, and a cache is copied to other people's machines.
        Path(output_file).unlink()
        with requests.Session() as session:
            retry = Retry(total=4, connect=1, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
            session.mount(url, requests.adapters.HTTPAdapter(max_retries=retry))
            with session.get(url, stream=True, timeout=(15, 180)) as reply, Path(output_file).open("wb") as file:
                reply.raise_for_status()
                pieces = reply.iter_content(1 << 20)
                megabytes = -(-int(reply.headers.get("Content-Length", 0)) >> 20) or None
                file.writelines(track(pieces, f"{path.name} (MB)", megabytes) if progress else pieces)

    pooch.get_logger().setLevel("WARNING")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        pooch.retrieve(url, sha256, fname=path.name, path=path.parent, downloader=stream)
    except requests.HTTPError as error:
        raise KgError(f"{url} could not be downloaded: the server answered {error.response.status_code}.") from error
    except requests.RequestException as error:
        raise KgError(f"{title} is not in the cache, and {url} cannot be reached.\n{OFFLINE_HINT}") from error
    except OSError as error:
        raise KgError(
            f"{path}: {title} cannot be saved ({error.strerror or error}). Make room, or set KG_CACHE to another place."
        ) from error
    except ValueError as error:
        raise KgError(f"{url} does not have the expected checksum, so it was thrown away. Try again.") from error
