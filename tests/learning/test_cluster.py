"""On a real cluster of processes, on loopback."""

import json
import os

import distributed
import joblib
import pandas as pd
import pytest

import perpend as pp
from tests.learning.test_select import family

TABLE = family("classes", rows=200)


@pytest.fixture(scope="module")
def alone():
    return pp.select(TABLE, "y", 40, n_jobs=1).to_dict()


@pytest.fixture(scope="module")
def client(alone):
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 60}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_the_table_is_sent_once(client, alone, monkeypatch):
    from perpend.learning.selection._vote import Resampler

    sent = []
    monkeypatch.setattr(
        Resampler, "__getstate__", lambda job: sent.append(1) or vars(job), raising=False
    )
    with joblib.parallel_config(backend="dask"):
        assert pp.select(TABLE, "y", 40).to_dict() == alone
    assert 1 <= len(sent) <= 2  # Dask may pickle a task twice before it sends it.


@pytest.mark.parametrize("kind", ["classes", "numbers"])
def test_resamples_give_the_answer_of_one_core(client, kind):
    table = family(kind, rows=200)

    def answers(**options):
        found = pp.learn(table, score="regression", resamples=8, **options)
        return found.to_dict(), pp.select(table, "y", 12, **options).to_dict()

    before = sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    with joblib.parallel_config(backend="dask"):
        assert answers() == answers(n_jobs=1)
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > before


def test_the_command(client, alone, perpend, tmp_path):
    pd.DataFrame(TABLE).to_csv(file := tmp_path / "t.csv", index=False)
    address = client.scheduler.address
    before = sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    _, out, _ = perpend(
        "select", file, "-t", "y", "--resamples", 40, "--scheduler", address, "--json"
    )
    assert json.loads(out) == alone | {"warnings": []}
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > before


def test_the_worker_that_holds_the_table_dies_in_mid_run(client, alone, tmp_path):
    died = tmp_path / "died"

    def doom():
        from perpend.learning.selection._vote import Resampler

        vote, votes = Resampler.vote, []

        def fatal(job, seed):
            votes.append(seed)
            worker = distributed.get_worker()
            made_it = any(
                "itself" in key
                for key, task in worker.state.tasks.items()
                if task.run_spec is not None
            )
            if made_it and len(votes) > 2 and not died.exists():
                died.touch()
                os._exit(1)
            return vote(job, seed)

        Resampler.vote = fatal

    client.run(doom)
    with joblib.parallel_config(backend="dask"):
        assert pp.select(TABLE, "y", 40).to_dict() == alone
    assert died.exists()
