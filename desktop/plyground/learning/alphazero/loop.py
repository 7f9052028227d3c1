"""The loop that keeps a pool playing games, learning from them, and rating the snapshots.

All three are jobs, which run side by side. Only one job learns at a time, and each game is played
by the newest network.
"""

import math
import random
import statistics
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from time import monotonic
from typing import NamedTuple

import numpy as np

from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.learning.alphazero import checkpoint, trainer
from plyground.learning.alphazero.loss import Losses
from plyground.learning.alphazero.rating import Rated, rate
from plyground.learning.alphazero.replay import ReplayBuffer, Samples, joined
from plyground.learning.alphazero.run import Run, Snapshot
from plyground.learning.alphazero.selfplay import Games, play_games
from plyground.learning.alphazero.trainer import BATCH, TrainerState
from plyground.learning.alphazero.weights import from_stored, to_stored
from plyground.learning.network.untrained import untrained_weights
from plyground.models import model_file
from plyground.models.choice import ModelChoice
from plyground.models.model_file import Model
from plyground.models.network.architecture import weights_in
from plyground.system.pool import WorkerPool

REUSE = 4
"""How many times a sample is learned from, on average."""
JOB_WORK = 6e10
"""The multiplications in a job that plays, which take about a second."""
MIN_JOB_GAMES, MAX_JOB_GAMES = 4, 64
MAX_JOB_STEPS = 100
UNSEEN_SAMPLES = 2 * BATCH
ROUND_GROWTH = 0.4
"""A round lasts this share of the run so far, within `ROUND_SECONDS`."""
ROUND_SECONDS = (3, 90)
SHOWN_GAMES = 16


class _Learned(NamedTuple):
    state: TrainerState
    losses: Losses


class _Tested(NamedTuple):
    snapshot: Snapshot
    rated: Rated


class AlphaZeroLoop:
    """Runs a `Run`. One thread does that, and another may read its attributes."""

    def __init__(
        self, start: Position, run: Run, seed: int | None = None, uses_torch: bool = True
    ) -> None:
        self.start, self.run, self._uses_torch = start, run, uses_torch
        self._spec, self._seed = knowledge_of(start).input_spec, seed
        last = run.snapshots[-1] if run.snapshots else Snapshot(0, 0, 0, 0, 0, 0, 0)
        self.games, self.positions, self._seconds = last.games, last.positions, last.seconds
        self.latest: deque[list[int]] = deque(maxlen=SHOWN_GAMES)
        """The moves of the newest games."""
        self.share_done = 0.0
        """Of the round."""

    def rounds(self, pool: WorkerPool, seconds: float = math.inf) -> Iterator[Snapshot]:
        """Yields each snapshot, until `pool.checkpoint` raises or the run has lasted `seconds`."""
        self._resume()
        self._began, self._end = monotonic() - self._seconds, seconds
        try:
            for done in pool.run(self._jobs(), ordered=False, queued=1):
                if snapshot := self._take(done):
                    yield snapshot
            if self.games > self.run.snapshots[-1].games:
                yield self._record(*next(pool.run([self._test_job()])))
        except (CancelledError, KeyboardInterrupt):
            self._save_checkpoint()
            raise

    def _resume(self) -> None:
        run, spec, shape = self.run, self._spec, self.run.settings.shape
        run.save()
        stored = checkpoint.load_checkpoint(run.folder, spec, shape)
        self._rng = random.Random(None if self._seed is None else f"{self._seed} {self.games}")
        if stored:
            self._state, self.games, self.positions, self._seconds = stored
        else:
            weights = untrained_weights(spec, shape, self._rng.getrandbits(32))
            if parent := run.model_of(run.snapshots[-1]) if run.snapshots else run.parent:
                weights = ModelChoice(parent).checked_network(self.start).weights
            self._state = TrainerState.starting_from(from_stored(weights, spec, shape))
        parts = checkpoint.load_samples(run.folder, spec, self.positions)
        self._buffer = ReplayBuffer(self.positions - sum(map(len, parts)))
        for part in parts:
            self._buffer.add(part)
        self._unsaved, self._unseen, self._losses = list[Samples](), list[Samples](), list[Losses]()
        self._is_learning = self._is_testing = False
        self._model = self._first_model = self._model_of(self._state)

    def _jobs(self) -> Iterator[Callable[[], Games | _Learned | _Tested]]:
        """Decides on each job only when a worker is free for it."""
        while True:
            self._seconds, snapshots = monotonic() - self._began, self.run.snapshots
            last = snapshots[-1].seconds if snapshots else 0
            length = min(max(ROUND_GROWTH * last, ROUND_SECONDS[0]), ROUND_SECONDS[1])
            self.share_done = min((self._seconds - last) / length, 1)
            is_due = not snapshots or (self.share_done == 1 and self.games > snapshots[-1].games)
            if self._seconds >= self._end and snapshots:
                return
            if is_due and self._losses and not self._is_testing:
                yield self._test_job()
            elif self._unseen and not self._is_learning:
                yield self._learning_job()
            else:
                yield self._playing_job()

    def _playing_job(self) -> Callable[[], Games]:
        settings, cells = self.run.settings, self._spec.cells
        length = self.positions / self.games if self.games else cells
        work = length * settings.simulations * cells * weights_in(self._spec, settings.shape)
        count = min(max(round(JOB_WORK / work), MIN_JOB_GAMES), MAX_JOB_GAMES)
        return partial(play_games, self.start, self._model, settings, count, self._next_seed())

    def _learning_job(self) -> Callable[[], _Learned]:
        fresh, self._unseen, self._is_learning = joined(self._unseen), [], True
        rng = np.random.default_rng(self._next_seed())
        steps = min(math.ceil(REUSE * len(fresh) / BATCH), MAX_JOB_STEPS)
        samples = self._buffer.draw(steps * BATCH, rng)
        unseen = fresh.take(rng.integers(len(fresh), size=UNSEEN_SAMPLES))
        arguments = self._spec, self.run.settings, samples, unseen, self._next_seed()
        return partial(_learn, partial(trainer.train, self._state, *arguments, self._uses_torch))

    def _test_job(self) -> Callable[[], _Tested]:
        """Saves the network, and makes the job that rates it. The first is the untrained one."""
        if snapshots := self.run.snapshots:
            model, counts = self._model, (self.games, self.positions, round(self._seconds, 1))
            last = Losses(snapshots[-1].policy_loss, snapshots[-1].value_loss)
            losses, self._losses = self._losses or [last], []
        else:
            model, counts, losses = self._first_model, (0, 0, 0), [self._losses.pop(0)]
        policy, value = (round(statistics.mean(each), 4) for each in zip(*losses, strict=True))
        snapshot, self._is_testing = Snapshot(*counts, policy, value, 0, 0), True
        model_file.save(model, self.run.model_of(snapshot))
        self._save_checkpoint()
        expected = snapshots[-1].rating if snapshots else 0
        return partial(
            _test, snapshot, partial(rate, self.start, model, expected, self._next_seed())
        )

    def _take(self, done: Games | _Learned | _Tested) -> Snapshot | None:
        match done:
            case Games(samples, moves):
                self._buffer.add(samples)
                self._unsaved.append(samples)
                self._unseen.append(samples)
                self.games, self.positions = self.games + len(moves), self._buffer.total
                self.latest += moves
            case _Learned(state, losses):
                self._state, self._model, self._is_learning = state, self._model_of(state), False
                self._losses.append(losses)
            case _Tested(snapshot, rated):
                return self._record(snapshot, rated)
        return None

    def _record(self, snapshot: Snapshot, rated: Rated) -> Snapshot:
        snapshot = snapshot._replace(score=round(rated.score, 4), rating=rated.rating)
        self.run.snapshots, self._is_testing = [*self.run.snapshots, snapshot], False
        self.run.save()
        return snapshot

    def _save_checkpoint(self) -> None:
        if self.run.snapshots:  # Before the first, the run starts again.
            now = checkpoint.Checkpoint(self._state, self.games, self.positions, self._seconds)
            checkpoint.save_checkpoint(self.run.folder, now, self._unsaved, self._buffer.size)
            self._unsaved = []

    def _model_of(self, state: TrainerState) -> Model:
        shape = self.run.settings.shape
        training = {"source": "its own games", "games": self.games, "positions": self.positions}
        weights = to_stored(state.average, self._spec, shape)
        return Model(self.run.family, weights, training=training, shape=shape)

    def _next_seed(self) -> int:
        return self._rng.getrandbits(32)


def _learn(job: Callable[[], tuple[TrainerState, Losses]]) -> _Learned:
    return _Learned(*job())


def _test(snapshot: Snapshot, job: Callable[[], Rated]) -> _Tested:
    return _Tested(snapshot, job())
