"""The self-play training loop. Each round plays games, learns from them and tests the model."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from time import monotonic

from plyground.errors import ModelError
from plyground.games import Position, new_game
from plyground.learning.examples import Example, examples_from
from plyground.learning.fitting import HOLD_OUT_EVERY, FitOptions, fit, relative_error, split
from plyground.learning.progress_file import ProgressFile, Snapshot
from plyground.learning.selfplay import DEFAULT_PLAYER, fill_batch
from plyground.learning.training import TrainingResult, feature_spec_of
from plyground.learning.value_table import CONVERGED_KEY, ValueTable
from plyground.models import model_file
from plyground.models.choice import ModelChoice
from plyground.play.matches.match import play_series
from plyground.play.matches.series import Series, seed_or_random
from plyground.records import reading
from plyground.records.library.batches import Batch
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.records.record import GameInfo, Record
from plyground.spec import NO_FILE
from plyground.system.pool import WorkerPool

BATCH_PLAYER = "training"
"""The player that a loop's batch records. It is no spec, so `selfplay` never resumes the batch."""
TABLE_PLAYER = "minimax:depth=1"
"""The player for a value table, which looks no further than the table does."""
GROWTH = 0.6
"""A round adds this share to the games so far."""
MAX_ROUND_GAMES = 20_000
REPLAY_BUFFER_GAMES = 150_000
"""How many of the latest games each model is fitted to, afresh."""
TEST_SERIES = 8
TEST_GAMES = 50
"""The games in each test series."""
VALIDATION_GAMES = 200
SHOWN_GAMES = 16
GAMES_PER_CHECKPOINT = 10
"""The games of a value table between checkpoints: a millisecond or two."""


class Activity(Enum):
    PLAYING = auto()
    LEARNING = auto()
    TESTING = auto()


def player_for(start: Position, model: Path | str) -> str:
    """The spec of the player that a loop trains, with a model's file or with none."""
    return f"{TABLE_PLAYER if feature_spec_of(start).is_table else DEFAULT_PLAYER},model={model}"


class TrainingLoop(ABC):
    """A resumable training run. One thread runs it, and another may read its attributes."""

    FIRST_ROUND: int
    """The games of the first round. No later round is shorter."""

    def __init__(
        self, start: Position, progress_file: ProgressFile, batch: str, seed: int | None
    ) -> None:
        self.start, self.progress_file, self._batch, self._seed = start, progress_file, batch, seed
        self.snapshots = progress_file.read()
        self.games = self._games_learned()
        self.activity, self.share_done = Activity.PLAYING, 0.0
        self.latest: deque[Record] = deque(maxlen=SHOWN_GAMES)
        self.is_finished = False
        """Whether there is nothing left to learn, which only a value table can reach."""
        with suppress(ModelError):  # Resuming reports it.
            if feature_spec_of(start).is_table and (last := self._load(self._last_model())):
                self.is_finished = last.training.get(CONVERGED_KEY) is True

    def rounds(
        self, library: Library, pool: WorkerPool, deadline: float = math.inf
    ) -> Iterator[TrainingResult]:
        """Yields each round's result, until `pool.checkpoint` raises or `deadline` has passed."""
        self.progress_file.make_folder()
        self._begin(Activity.LEARNING)
        self._resume(library, pool)
        while True:
            self._begin(Activity.PLAYING)
            done = self._games_learned()
            more = min(max(self.FIRST_ROUND, int(round(GROWTH * done, -1))), MAX_ROUND_GAMES)
            settings = self.start.spec, BATCH_PLAYER, seed_or_random(self._seed)
            batch = library.batches.create_or_resize(self._batch, *settings, done + more)
            trained = self._play_and_learn(library, batch, pool, deadline)
            self._take_snapshot(trained, pool)
            yield trained
            if self.is_finished or monotonic() >= deadline:
                return

    @abstractmethod
    def _resume(self, library: Library, pool: WorkerPool) -> None:
        """Restores the state that the earlier rounds have left."""

    @abstractmethod
    def _play_and_learn(
        self, library: Library, batch: Batch, pool: WorkerPool, deadline: float
    ) -> TrainingResult: ...

    def _remeasure(self, snapshots: list[Snapshot], pool: WorkerPool) -> Iterable[Snapshot]:
        """The snapshots, with losses that can be plotted on one curve."""
        return snapshots

    def _take_snapshot(self, trained: TrainingResult, pool: WorkerPool) -> None:
        self._begin(Activity.TESTING)
        snapshot = Snapshot(self.games, trained.validation / (trained.baseline or 1), 0)
        model_file.save(trained.model, path := self.progress_file.model_of(snapshot))
        players = player_for(self.start, path), player_for(self.start, NO_FILE)
        jobs = (partial(_points, self.start.spec, *players, seed) for seed in range(TEST_SERIES))
        points = 0.0
        for done, won in enumerate(pool.run(jobs), start=1):
            points, self.share_done = points + won, done / TEST_SERIES
        snapshot = snapshot._replace(score=points / TEST_SERIES / TEST_GAMES)
        snapshots = list(self._remeasure([*self.snapshots, snapshot], pool))
        self.progress_file.write(snapshots)
        self.snapshots = snapshots

    def _games_learned(self) -> int:
        return self.snapshots[-1].games if self.snapshots else 0

    def _last_model(self) -> Path | str:
        return self.progress_file.model_of(self.snapshots[-1]) if self.snapshots else NO_FILE

    def _load(self, model: Path | str) -> model_file.Model | None:
        return ModelChoice(str(model)).patterns(self.start)

    def _begin(self, activity: Activity) -> None:
        self.activity, self.share_done = activity, 0.0

    def _count_games(self, records: list[Record], batch: Batch) -> None:
        self.latest += records
        self.games += len(records)
        self.share_done = (self.games - batch.games) / (batch.wanted - batch.games)


class _TableLoop(TrainingLoop):
    FIRST_ROUND = 10

    def _resume(self, library: Library, pool: WorkerPool) -> None:
        self._table = ValueTable(self.start, self._seed, self._load(self._last_model()))

    def _play_and_learn(
        self, library: Library, batch: Batch, pool: WorkerPool, deadline: float
    ) -> TrainingResult:
        # It learns only as it plays, so a round that was cut off is replayed.
        self.games = self._games_learned()
        batch, table, records = batch._replace(games=self.games), self._table, []
        for number in range(batch.games, batch.wanted):
            if number % GAMES_PER_CHECKPOINT == 0:
                pool.checkpoint()
            records.append(reading.record_of(table.play(), GameInfo(batch.player, batch.player)))
            self._count_games(records[-1:], batch)
        library.add_to_batch(batch.id, batch.games, records)
        self.is_finished = table.has_converged
        return table.trained(self.games)


class _WeightsLoop(TrainingLoop):
    FIRST_ROUND = 100

    def _resume(self, library: Library, pool: WorkerPool) -> None:
        self._examples: deque[Example] = deque(maxlen=REPLAY_BUFFER_GAMES)
        texts = (text for _kind, text in library.texts(Filter(batch=self._batch)))
        for some in examples_from(texts, feature_spec_of(self.start).family, pool):
            self._examples += some
            self.share_done = min(len(self._examples) / max(self.games, 1), 1)

    def _play_and_learn(
        self, library: Library, batch: Batch, pool: WorkerPool, deadline: float
    ) -> TrainingResult:
        self.games, texts = batch.games, []
        for records in fill_batch(library, batch, pool, player_for(self.start, self._last_model())):
            texts += [record.text for record in records]
            self._count_games(records, batch)
            if monotonic() >= deadline and self.games >= self.FIRST_ROUND:
                break
        self._begin(Activity.LEARNING)
        for some in examples_from(texts, feature_spec_of(self.start).family, pool):
            self._examples += some

        def report(_caption: str, share: float) -> None:
            self.share_done = share
            pool.checkpoint()

        options = FitOptions("its own games", self._seed)
        return fit(self.start, list(self._examples), options, pool, report)

    def _remeasure(self, snapshots: list[Snapshot], pool: WorkerPool) -> Iterator[Snapshot]:
        """Measures all on the newest held-out games: errors on different games do not compare."""
        count = max((self.games - self._games_learned()) // HOLD_OUT_EVERY, 1)
        games = split(list(self._examples))[1][-min(count, VALIDATION_GAMES) :]
        for snapshot in snapshots:
            pool.checkpoint()
            with suppress(ModelError):
                if model := self._load(self.progress_file.model_of(snapshot)):
                    snapshot = snapshot._replace(loss=relative_error(self.start, model, games))
            yield snapshot


def loop_for(
    game: str, progress_file: ProgressFile, batch: str, seed: int | None = None
) -> TrainingLoop:
    start = new_game(game)
    kind = _TableLoop if feature_spec_of(start).is_table else _WeightsLoop
    return kind(start, progress_file, batch, seed)


def _points(game: str, a: str, b: str, seed: int) -> float:
    series = Series(new_game(game), TEST_GAMES, seed)
    play_series(series, a, b)
    return sum(series.results)
