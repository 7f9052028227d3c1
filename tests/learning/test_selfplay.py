"""Batches of self-play: what is in them, and that they survive whatever ends them."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from plyground import PlygroundError, new_game
from plyground.learning.selfplay import batch_for, fill_batch, play_games
from plyground.records import reading
from plyground.records.library.database import APPLICATION_ID, MIGRATIONS, VERSION
from plyground.records.library.filters import Filter, Origin
from plyground.records.library.store import FILE_NAME, Library
from plyground.system.pool import cluster_pool, process_pool

PLAYER = "alphabeta:depth=2"
TIMEOUT = 120


def texts(library, name):
    return [text for _kind, text in library.texts(Filter(batch=name))]


def expected(batch):
    return [record.text for record in play_games(batch, batch.player, range(batch.wanted))[0]]


def played(library, pool, game="othello:size=6", games=20, seed=1, name="b", player=PLAYER):
    batch = batch_for(library, game, games, player, seed, name)
    list(fill_batch(library, batch, pool))
    return batch


@pytest.mark.parametrize(
    ("game", "player"),
    [("go:size=5", "mcts:sims=20"), ("othello", PLAYER), ("isolation", PLAYER)],
)
def test_the_games_are_varied_and_have_results(library, pool, game, player):
    played(library, pool, game, player=player)
    records = list(map(reading.read_one, texts(library, "b")))
    assert len({tuple(record.moves) for record in records}) == 20
    assert all(record.info.result and record.game == game for record in records)


def test_a_missing_engine_leaves_no_empty_batch_and_takes_no_games(library, pool):
    missing = "gtp:no-such-engine"
    with pytest.raises(PlygroundError, match="could not be started"):
        played(library, pool, player=missing)
    assert library.batches.all() == []
    stale = played(library, pool, games=2)
    with pytest.raises(PlygroundError, match="could not be started"):
        list(fill_batch(library, stale, pool, missing))
    assert len(texts(library, "b")) == 2


@pytest.mark.parametrize("workers", [1, 3])
def test_a_seed_gives_the_same_games_with_any_workers_and_across_a_stop(library, workers):
    batch = batch_for(library, "othello:size=6", 60, PLAYER, 7, None)
    with process_pool(workers) as pool:
        next(fill_batch(library, batch, pool))
    resumed = batch_for(library, "othello:size=6", 60, PLAYER, None, None)
    assert (resumed.id, 0 < resumed.games < 60) == (batch.id, True)
    with process_pool(workers) as pool:
        list(fill_batch(library, resumed, pool))
    assert texts(library, batch.name) == expected(batch) != expected(batch._replace(seed=8))


def test_two_runs_of_one_batch_double_nothing(library, pool):
    batch = played(library, pool)
    list(fill_batch(library, batch, pool))
    assert texts(library, "b") == expected(batch)


def test_a_finished_batch_is_not_taken_up_again_unless_it_is_named(library, pool):
    names = [played(library, pool, seed=None, name=None).name for _ in range(2)]
    assert names == ["othello-1", "othello-2"]
    played(library, pool, games=25, seed=None, name="othello-1", player=None)
    assert [batch.games for batch in library.batches.all()] == [25, 20]
    with pytest.raises(PlygroundError, match="is of othello:size=6, played by alphabeta:depth=2"):
        played(library, pool, "isolation", name="othello-1")


def test_a_batch_stays_apart_from_the_users_games_and_goes_as_one(library, pool):
    name = "Robert'); DROP TABLE games; -- 바둑"
    batch = played(library, pool, name=name)
    played(library, pool, name="other")
    assert library.add([reading.read_one(texts(library, name)[0])])[0][1]
    counts = [library.count(Filter(origin=origin)) for origin in (None, *Origin)]
    assert counts == [1, 0, 0, 1, 40, 0, 0]
    assert library.delete(Filter())[1] == 1
    library.batches.delete(batch)
    with closing(sqlite3.connect(library.database.path)) as connection:
        assert connection.execute("SELECT count(*) FROM contents").fetchone() == (21,)
    with pytest.raises(PlygroundError, match="has been deleted"):
        list(fill_batch(library, batch, pool))


def test_a_library_of_version_1_opens_whole(tmp_path, pool):
    text = reading.record_of(new_game("othello", "f5"), reading.GameInfo("a", "b")).text
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        for statement in MIGRATIONS[0]:
            connection.execute(statement)
        connection.execute("PRAGMA user_version = 1")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(
            "INSERT INTO games VALUES"
            " (5, NULL, 'othello', 1.5, NULL, NULL, NULL, '', 'a b', 'a', 'b', 9)"
        )
        connection.execute(
            "INSERT INTO contents VALUES (5, 'othello', '', '', '', '', 1, 0, x'00', ?)", (text,)
        )
    with Library(tmp_path) as library:
        played(library, pool)
        assert [entry.id for entry in library.find(Filter())] == [5]
        assert library.unfinished().text == text
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (VERSION,)


def wait_for(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_when_the_command_is_killed_its_workers_go_too(tmp_path, library):
    psutil = pytest.importorskip("psutil")
    command = [sys.executable, "-m", "plyground", "selfplay", "isolation", "--games", "1000000"]
    environment = os.environ | {"PLYGROUND_HOME": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: library.count(Filter(with_batches=True)))
            workers = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()

    def is_gone(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert workers
    wait_for(lambda: all(map(is_gone, workers)))
    (batch,) = library.batches.all()
    assert texts(library, batch.name)[:50] == expected(batch._replace(wanted=min(batch.games, 50)))


def test_a_cluster_that_loses_a_worker_loses_and_doubles_no_game(tmp_path, library):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with distributed.LocalCluster(n_workers=0, **options) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
        command += [f"--local-directory={tmp_path}"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            batch = batch_for(library, "othello:size=6", 1500, PLAYER, 1, "b")
            with cluster_pool(cluster.scheduler_address) as pool:
                wait_for(lambda: pool.size() == 2)
                stored = 0
                for records in fill_batch(library, batch, pool):
                    if stored < 100 <= stored + len(records):
                        assert all(each.processing for each in cluster.scheduler.workers.values())
                        workers[0].kill()
                    stored += len(records)
                assert pool.size() == 1
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert texts(library, "b") == expected(batch)
