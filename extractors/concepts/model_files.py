"""A model's folder: one folder for each stage, and a manifest with the checksum of every file."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from extractors.concepts.methods import CLASSIFIERS, IDENTIFIERS
from extractors.concepts.model import Model, stage_class
from extractors.concepts.stages import Concepts, Options
from kg.errors import KgError
from kg.paths import file_hash

MANIFEST = "concepts-model.json"
# Raised whenever the features change, since an older model would then score wrongly.
_FORMAT = 1
_ROLES = {"identifier": IDENTIFIERS, "classifier": CLASSIFIERS, "follower": CLASSIFIERS}


@dataclass(frozen=True, slots=True)
class Manifest:
    """`candidates` is None where the model chooses among the whole ontology."""

    method: str
    stages: dict[str, str]
    window: int
    candidates: list[str] | None
    files: dict[str, str]
    format: int


def check_free(folder: Path) -> None:
    """A model may replace an earlier model, and nothing else."""
    if folder.exists() and not (folder / MANIFEST).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise KgError(f"{folder} is there already and is not a concepts model. Choose another name or folder.")


def save_model(model: Model, folder: Path, *, candidates: Sequence[str] | None = None) -> None:
    """Writes beside the folder first, so that a failure leaves an earlier model as it was."""
    check_free(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}.") as temporary:
        draft, stages = Path(temporary), {}
        for role, names in _ROLES.items():
            if stage := getattr(model, role):
                stages[role] = next(name for name, path in names.items() if path.endswith(f".{type(stage).__name__}"))
                (draft / role).mkdir()
                stage.save(draft / role)
        files = {
            path.relative_to(draft).as_posix(): file_hash(path) for path in sorted(draft.rglob("*")) if path.is_file()
        }
        ids = None if candidates is None else [*candidates]
        manifest = Manifest(model.method, stages, model.window, ids, files, _FORMAT)
        (draft / MANIFEST).write_text(json.dumps(asdict(manifest), indent=1), encoding="utf-8")
        (draft / MANIFEST).replace(folder / MANIFEST)
        for role in _ROLES:
            shutil.rmtree(folder / role, ignore_errors=True)
            if role in stages:
                (draft / role).rename(folder / role)


def read_manifest(folder: Path) -> Manifest:
    """The files are checked first, since LightGBM and CRFsuite crash on a damaged one."""
    if not (folder / MANIFEST).is_file():
        others = ", ".join(sorted(path.parent.name for path in folder.parent.glob(f"[!.]*/{MANIFEST}")))
        raise KgError(
            f"There is no concepts model at {folder}{f' (beside it are: {others})' if others else ''}.\n"
            f"Make one with: kg concepts train --ontology NAME --model {folder.name}"
        )
    try:
        saved = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        if saved.get("format") != _FORMAT:
            raise KgError(f"The model at {folder} was made by another version of medkg. Train it again.")
        manifest = Manifest(**saved)
        damaged = [name for name, hash in manifest.files.items() if file_hash(folder / name) != hash]
        damaged += [role for role, name in manifest.stages.items() if name not in _ROLES[role]]
    except (ValueError, TypeError, KeyError, AttributeError):
        damaged = [MANIFEST]
    if damaged:
        raise KgError(f"{folder / damaged[0]} is damaged. Copy the model again, or train it again.")
    return manifest


def load_model(folder: Path, concepts: Concepts, options: Options | None = None) -> Model:
    manifest = read_manifest(folder)
    stages = {
        role: stage_class(_ROLES[role][name]).load(folder / role, concepts, options or Options())
        for role, name in manifest.stages.items()
    }
    return Model(
        manifest.method, stages["identifier"], stages.get("classifier"), stages.get("follower"), manifest.window
    )
