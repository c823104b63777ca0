import os
import subprocess
import sys

import numpy as np
import pytest

from kg import KgError
from kg.embeddings import ENGLISH, QUICK_ENGLISH, Encoder
from kg.paths import cache_folder

TEXTS = ["necrosis", "", "Neutrophils release traps.", "apoptosis", "心不全", "IL-6 rose. " * 200]


def test_the_onnx_encoder_gives_the_vectors_of_the_original():
    assert np.allclose(Encoder(QUICK_ENGLISH).encode(TEXTS), Encoder(ENGLISH).encode(TEXTS), atol=1e-4)


def test_a_vector_is_the_same_alone_among_others_and_from_the_cache():
    encoder = Encoder()
    alone = np.vstack([encoder.encode([text]) for text in TEXTS])
    assert np.allclose(encoder.encode(TEXTS), alone, atol=1e-6)
    assert np.allclose(encoder.encode(TEXTS, cache=True), alone, atol=1e-6)
    assert encoder.encode([]).shape == (0, alone.shape[1])


def test_a_damaged_cache_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    Encoder()._cache_file().write_text("not a database " * 100, encoding="utf-8")
    with pytest.raises(KgError, match=r"\.sqlite: .*delete that file"):
        Encoder().encode(["necrosis"], cache=True)


def test_the_default_encoder_loads_no_torch_and_leaves_no_telemetry_id(tmp_path):
    Encoder().encode(["necrosis"])
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    environment |= {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "KG_CACHE": str(cache_folder(""))}
    program = "import sys; from kg.embeddings import Encoder; Encoder().encode(['a']); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    assert not list(tmp_path.iterdir())
