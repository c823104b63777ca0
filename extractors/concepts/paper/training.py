"""The one training loop. It keeps the epoch that does best on held-out text, and resumes where it was stopped."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from math import ceil
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from kg.errors import KgError
from kg.progress import log, track

SECONDS_BETWEEN_CHECKPOINTS = 120
# Scoring the held-out text can cost as much as an epoch, so it is done about this many times in all.
CHECKS = 5
WARM_UP = 0.06


class Check(NamedTuple):
    """The held-out F1 after an epoch, and the logit above which answers were kept to reach it."""

    epoch: int
    f1: float
    cut: float


@dataclass
class _Progress:
    epoch: int = 0
    step: int = 0
    checks: list[Check] = field(default_factory=list)


def is_judged(epoch: int, epochs: int) -> bool:
    """At even intervals, counted back from the last epoch."""
    return (epochs - epoch) % ceil(epochs / CHECKS) == 0


def best_check(checks: Sequence[Check]) -> Check:
    """Of equally good epochs, the later."""
    return max(checks, key=lambda check: (check.f1, check.epoch))


class Training:
    """Trains the parameters of `rates`' modules, each module at its rate, with linear warm-up and decay.

    All chance is drawn from the seed, the epoch and the step, so a resumed run ends as an unbroken one does.
    """

    def __init__(self, network: nn.Module, rates: dict[nn.Module, float], *, checkpoint: Path | None, seed: int):
        self.network = network
        self.checkpoint = checkpoint
        self.seed = seed
        self.rates = list(rates.values())
        groups = [[weight for weight in module.parameters() if weight.requires_grad] for module in rates]
        self.weights = [weight for group in groups for weight in group]
        self.optimizer = torch.optim.AdamW([{"params": group} for group in groups], fused=True)
        self.best: list[Tensor] = []
        self.progress = _Progress()
        self.saved = time.monotonic()

    def run(
        self,
        *,
        epochs: int,
        batches: Callable[[Random], Sequence[Any]],
        loss: Callable[[Any], Tensor],
        judge: Callable[[], tuple[float, float]],
    ) -> list[Check]:
        """`judge` gives the held-out F1 and its cut. The network is left with the best epoch's weights."""
        if self.checkpoint and self.checkpoint.exists():
            self._resume(self.checkpoint)
        elif self.checkpoint:
            log.info("This takes a while. If you stop it, the same command resumes.")
        progress = self.progress
        while progress.epoch < epochs:
            self.network.train()
            work = batches(Random(f"{self.seed} {progress.epoch}"))
            for batch in track(work[progress.step :], f"Epoch {progress.epoch + 1} of {epochs}"):
                torch.manual_seed(Random(f"{self.seed} {progress.epoch} {progress.step}").getrandbits(63))
                self._step(loss(batch), done=(progress.epoch + (progress.step + 0.5) / len(work)) / epochs)
                progress.step += 1
                if time.monotonic() - self.saved > SECONDS_BETWEEN_CHECKPOINTS:
                    self._save()
            progress.epoch, progress.step = progress.epoch + 1, 0
            if is_judged(progress.epoch, epochs):
                self._check(Check(progress.epoch, *judge()))
            self._save()
        if self.best:
            self._set_weights(self.best)
        return progress.checks

    def _step(self, loss: Tensor, *, done: float) -> None:
        for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
            group["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        loss.backward()
        nn.utils.clip_grad_norm_(self.weights, 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()

    def _check(self, check: Check) -> None:
        log.info("Epoch %d: F1 %.3f on held-out text", check.epoch, check.f1)
        self.progress.checks.append(check)
        if best_check(self.progress.checks) == check:
            self.best = [weight.detach().clone() for weight in self.weights]

    @torch.no_grad()
    def _set_weights(self, values: Sequence[Tensor]) -> None:
        for weight, value in zip(self.weights, values, strict=True):
            weight.copy_(value)

    def _save(self) -> None:
        """One file, put in place by renaming, so a crash leaves the last checkpoint whole."""
        if self.checkpoint is None:
            return
        tensors = {f"weight.{index}": weight.data.contiguous() for index, weight in enumerate(self.weights)}
        tensors |= {f"best.{index}": weight.contiguous() for index, weight in enumerate(self.best)}
        for index, state in self.optimizer.state_dict()["state"].items():
            tensors |= {f"{name}.{index}": value.contiguous() for name, value in state.items()}
        partial = self.checkpoint.with_suffix(".partial")
        try:
            partial.parent.mkdir(parents=True, exist_ok=True)
            save_file(tensors, partial, metadata={"progress": json.dumps(asdict(self.progress))})
            partial.replace(self.checkpoint)
        except (OSError, SafetensorError) as error:
            raise KgError(f"{partial} cannot be written: {error}. Make room, and run again to resume.") from error
        self.saved = time.monotonic()

    def _resume(self, path: Path) -> None:
        try:
            states: dict[int, dict[str, Tensor]] = {index: {} for index in range(len(self.weights))}
            with safe_open(path, "pt") as file:
                saved = json.loads(file.metadata()["progress"])
                for key in file.keys():  # noqa: SIM118 (the file is no dict)
                    name, index = key.split(".")
                    # A copy, because Windows cannot replace a file that is still mapped.
                    states[int(index)][name] = file.get_tensor(key).clone()
            self._set_weights([state.pop("weight") for state in states.values()])
            self.best = [state.pop("best") for state in states.values() if "best" in state]
            moments = {index: state for index, state in states.items() if state}
            self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
            self.progress = _Progress(saved["epoch"], saved["step"], [Check(*check) for check in saved["checks"]])
        except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise KgError(f"The checkpoint {path} is damaged. Delete it to train from the start.") from error
        log.info("Resuming after %d epochs and %d steps", self.progress.epoch, self.progress.step)
