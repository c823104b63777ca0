"""Pretrained models from the Hugging Face hub, kept in the cache."""

import errno
from pathlib import Path

from filelock import FileLock

from kg.errors import KgError
from kg.paths import cache_folder
from kg.progress import log
from kg.server.download import OFFLINE_HINT

_SAFETENSORS = ("*.json", "*.txt", "*.model", "*.safetensors")


def hub_folder(name: str, files: tuple[str, ...] = _SAFETENSORS) -> str:
    """The folder of a model. The hub is asked only if the model is not on this machine yet."""
    if Path(name).is_dir():
        return name
    folder = cache_folder("models") / name.replace("/", "--")
    complete = folder / ".complete"
    if not complete.exists():
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not complete.exists():
                _download(name, folder, files)
                complete.touch()
    return str(folder)


def _download(name: str, folder: Path, files: tuple[str, ...]) -> None:
    from huggingface_hub import hf_hub_download, model_info
    from huggingface_hub.utils.tqdm import disable_progress_bars

    log.info("Downloading the model %s, once.", name)
    try:
        # File by file: offline, the hub's snapshot_download takes a half-filled folder for the whole.
        listed = (file.rfilename for file in model_info(name).siblings or ())
        wanted = [file for file in listed if any(map(Path(file).match, files))]
        if not any(file.endswith((".safetensors", ".onnx")) for file in wanted):
            raise KgError(
                f"The model {name} has no safetensors weights. Other formats can run code, so choose another."
            )
        with disable_progress_bars():
            for file in wanted:
                hf_hub_download(name, file, local_dir=folder)
    except KgError:
        raise
    except Exception as error:  # The hub's client raises its own errors and those of its HTTP library.
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise KgError(f"{folder}: the disk is full. Make room, or set KG_CACHE to another place.") from error
        raise KgError(f"The model {name} is not in the cache and cannot be downloaded.\n{OFFLINE_HINT}") from error
