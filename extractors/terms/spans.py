"""With labelled text, MiniLM is fine-tuned to tell whether a candidate is a term where it stands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from kg.embeddings import ENGLISH
from kg.hub import hub_folder
from kg.parallel import chunks
from kg.progress import track

from .candidates import Candidates
from .parts import Column
from .teachers import Judged

_WINDOW, _OVERLAP, _BATCH = 64, 8, 16
_EPOCHS = 2
_RATE = 1.5e-4
_DROPPED_WORDS = 0.1
# Low, because the network is less sure in any field than in those that it was trained on.
_CUT = -2.2


@dataclass(frozen=True, slots=True)
class _Window:
    """A stretch of word pieces, and the candidates in it: the first piece, the last piece and the key of each."""

    pieces: list[int]
    spans: NDArray[np.int64]


class SpanScorer(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        logging.disable_progress_bar()
        self._tokenizer = AutoTokenizer.from_pretrained(hub_folder(ENGLISH))
        self.encoder = AutoModel.from_pretrained(
            hub_folder(ENGLISH), attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0
        )
        # Words that the labels lack must stay where they are among those that they have.
        self.encoder.embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.head = torch.nn.Sequential(torch.nn.Linear(3 * width, 128), torch.nn.GELU(), torch.nn.Linear(128, 1))

    def forward(self, windows: Sequence[_Window]) -> torch.Tensor:
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(window.pieces) for window in windows], batch_first=True)
        is_real = ids != 0
        if self.training:
            # Hiding words keeps it from learning the labelled field's terms by heart.
            ids = ids.masked_fill(is_real & (torch.rand(ids.shape) < _DROPPED_WORDS), self._tokenizer.mask_token_id)
        with torch.autocast("cpu", enabled=_has_bfloat16()):
            states = self.encoder(ids, is_real).last_hidden_state.float()
        row = torch.tensor([number for number, window in enumerate(windows) for _ in window.spans])
        first, last, _ = torch.from_numpy(np.concatenate([window.spans for window in windows])).T
        sums = states.cumsum(1)
        mean = (sums[row, last] - sums[row, first - 1]) / (last - first + 1)[:, None]
        odds: torch.Tensor = self.head(torch.cat([states[row, first], states[row, last], mean], 1))[:, 0]
        return odds

    @classmethod
    def trained(cls, domains: Sequence[Judged]) -> Self:
        with torch.random.fork_rng([]):
            torch.manual_seed(0)
            model = cls().train()
            examples = []
            for found, is_term, is_judged in domains:
                # Common terms would otherwise drown the rare ones, which are most of what there is to find.
                weights = is_judged / np.sqrt(np.bincount(found.occurrences["key"], minlength=len(is_term)).clip(1))
                examples += [(w, is_term[w.spans[:, 2]], weights[w.spans[:, 2]]) for w in model._windows(found)]
            order = [index for _ in range(_EPOCHS) for index in torch.randperm(len(examples)).tolist()]
            batches = list(chunks(order, _BATCH))
            optimizer = torch.optim.AdamW(model._tuned().values(), _RATE, fused=True)
            schedule = torch.optim.lr_scheduler.LambdaLR(
                optimizer, lambda step: min((step + 1) / 20, 1 - step / len(batches))
            )
            for batch in track(batches, "Learning from the labels"):
                windows, labels, shares = zip(*(examples[index] for index in batch), strict=True)
                wanted, weight = (torch.from_numpy(np.concatenate(each)).float() for each in (labels, shares))
                torch.nn.functional.binary_cross_entropy_with_logits(model(windows), wanted, weight).backward()
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
        return model.eval()

    @torch.inference_mode()
    def log_odds(self, found: Candidates) -> Column:
        """The mean over each key's occurrences, above 0 where it passes."""
        sums, counts = np.zeros((2, len(found.keys)), np.float32)
        for windows in chunks(track(self._windows(found), "Reading in context"), 2 * _BATCH):
            keys = np.concatenate([window.spans[:, 2] for window in windows])
            np.add.at(sums, keys, self(windows).numpy())
            np.add.at(counts, keys, 1)
        return np.where(counts > 0, sums / counts.clip(1), np.float32(_CUT)) - _CUT

    def _windows(self, found: Candidates) -> Iterator[_Window]:
        bounds = np.searchsorted(found.occurrences["text"], np.arange(len(found.texts) + 1))
        options = {"max_length": _WINDOW, "stride": _OVERLAP, "truncation": True, "return_overflowing_tokens": True}
        for number, text in enumerate(found.texts):
            places = found.occurrences[bounds[number] : bounds[number + 1]]
            cut = self._tokenizer(text, return_offsets_mapping=True, **options)
            for pieces, offsets in zip(cut["input_ids"], cut["offset_mapping"], strict=True):
                if len(pieces) > 2:
                    starts, ends = np.array(offsets[1:-1]).T
                    inside = places[(places["start"] >= starts[0]) & (places["end"] <= ends[-1])]
                    first, last = np.searchsorted(ends, inside["start"], "right"), np.searchsorted(ends, inside["end"])
                    if len(inside):
                        yield _Window(pieces, np.column_stack([np.minimum(first, last) + 1, last + 1, inside["key"]]))

    def _tuned(self) -> dict[str, torch.nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def arrays(self) -> dict[str, Any]:
        return {f"spans.{name}": weight.detach().numpy() for name, weight in self._tuned().items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        model = cls()
        for name, weight in model._tuned().items():
            weight.data = torch.from_numpy(arrays[f"spans.{name}"].reshape(weight.shape).astype(np.float32))
        return model.eval()


def _has_bfloat16() -> bool:
    """Twice as fast where the processor has it, and far slower where it has not."""
    return bool(torch.cpu._is_avx512_bf16_supported())
