"""Votes on threads, or wherever joblib's context says."""

import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager

import numpy as np

from perpend._extras import need
from perpend.errors import PerpendError
from perpend.learning.selection._resample import Job, Vote
from perpend.messages import Text

_CONNECT_SECONDS = 10


def votes_of(job: Job, seeds: list[np.random.SeedSequence], jobs: int | None) -> list[Vote]:
    """Each vote has a seed of its own, so it does not matter who casts it, or how often."""
    joblib = need("joblib")
    backend, in_context = joblib.parallel.get_active_backend()
    shared: object = job
    if client := getattr(backend, "client", None):
        # The result of a task, unlike scattered data, comes back when its worker dies.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = client.submit(_itself, job, pure=False)
    run = joblib.Parallel(n_jobs=jobs or in_context or -1, prefer="threads")
    return list(run(joblib.delayed(_vote)(shared, seed) for seed in seeds))


def _itself(job: Job) -> Job:
    return job


def _vote(job: Job, seed: np.random.SeedSequence) -> Vote:
    return job.vote(seed)


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Send the resamples to the Dask scheduler at this address."""
    distributed, joblib = need("distributed", "dask"), need("joblib", "dask")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise PerpendError(Text("cluster.none", address=address, reason=str(error))) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise PerpendError(Text("cluster.empty", address=address)) from None
        try:
            with joblib.parallel_config(backend="dask"):
                yield
        except (distributed.KilledWorker, CancelledError, ImportError, OSError) as error:
            raise PerpendError(Text("cluster.failed", address=address, reason=str(error))) from None
