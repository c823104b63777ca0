"""Sentence embeddings from any Hugging Face name or folder."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kg import parallel
from kg.errors import KgError
from kg.hub import hub_folder
from kg.model import digest
from kg.paths import cache_folder
from kg.progress import track

# Unless this is set before it loads, ONNX Runtime reports its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
# The same weights as ONNX. On a CPU they run twice as fast, and spare a command the seconds that importing torch takes.
QUICK_ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Vectors = NDArray[np.float32]
Embed = Callable[[list[str]], Vectors]
_STEP = 2048
_ONNX_FILES = ("tokenizer.json", "onnx/model.onnx")
# In tokens, as in the model's training.
_LONGEST_TEXT = 256


class Encoder:
    """The model is loaded only when a text is not in the cache, since loading takes seconds."""

    def __init__(self, name: str = QUICK_ENGLISH) -> None:
        self.name = name

    def encode(self, texts: Sequence[str], *, cache: bool = False) -> Vectors:
        """One row of length 1 for each text. With `cache`, each text is encoded once on this machine."""
        if not cache or not texts:
            return self._encode(texts)
        try:
            return self._through_cache(texts)
        except sqlite3.Error as error:
            raise KgError(
                f"{self._cache_file()}: {error}. Make room, delete that file, or set KG_CACHE to another place."
            ) from error

    def _through_cache(self, texts: Sequence[str]) -> Vectors:
        keys = [digest(text) for text in texts]
        with closing(sqlite3.connect(self._cache_file(), timeout=120)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB)")
            stored = {
                key: row[0]
                for key in keys
                if (row := database.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone())
            }
            missing = list({key: text for key, text in zip(keys, texts, strict=True) if key not in stored}.items())
            for start in track(range(0, len(missing), _STEP), "Embedding"):
                step = dict(missing[start : start + _STEP])
                new = dict(zip(step, map(np.ndarray.tobytes, self._encode(list(step.values()))), strict=True))
                with database:
                    database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", new.items())
                stored |= new
        return np.stack([np.frombuffer(stored[key], dtype=np.float32) for key in keys])

    def _encode(self, texts: Sequence[str]) -> Vectors:
        vectors = _load(self.name)(list(texts) or [""])[: len(texts)]
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def _cache_file(self) -> Path:
        # A folder's weights can be trained again under the same name.
        weights = sorted(
            (str(file.resolve()), file.stat().st_mtime_ns) for file in Path(self.name).glob("*.safetensors")
        )
        return cache_folder("embeddings") / f"{digest(self.name, weights)}.sqlite"


def fetch_encoder(name: str) -> str:
    """The encoder's folder, downloaded if it is not in the cache."""
    return hub_folder(name, _ONNX_FILES) if name == QUICK_ENGLISH else hub_folder(name)


@cache
def _load(name: str) -> Embed:
    folder = fetch_encoder(name)
    return _with_onnx(Path(folder)) if name == QUICK_ENGLISH else _with_torch(name, folder)


def _with_torch(name: str, folder: str) -> Embed:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    try:
        model = SentenceTransformer(folder, local_files_only=True, model_kwargs={"use_safetensors": True})
    except (OSError, ValueError) as error:
        raise KgError(f"{name} cannot be loaded as an encoder: {str(error).splitlines()[0]}") from error
    return lambda texts: np.asarray(model.encode(texts, show_progress_bar=False))


def _with_onnx(folder: Path) -> Embed:
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer_file, model_file = (str(folder / file) for file in _ONNX_FILES)
    tokenizer = Tokenizer.from_file(tokenizer_file)
    tokenizer.enable_truncation(_LONGEST_TEXT)
    tokenizer.no_padding()
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = parallel.workers()
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model_file, settings, providers=["CPUExecutionProvider"])

    def embed(texts: list[str]) -> Vectors:
        tokens = [tokenizer.encode(text).ids for text in texts]
        vectors: dict[int, Vectors] = {}
        # Texts of one length need no padding.
        by_length = defaultdict(list)
        for at, own in enumerate(tokens):
            by_length[len(own)].append(at)
        for length, alike in by_length.items():
            for batch in parallel.chunks(alike, 2 * _LONGEST_TEXT // length):
                ids = np.array([tokens[at] for at in batch], np.int64)
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                vectors.update(zip(batch, session.run(None, inputs)[0].mean(axis=1), strict=True))
        return np.stack([vectors[at] for at in range(len(texts))])

    return embed
