"""Resamples on threads, or wherever joblib's context says."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from perpend._support.arguments import whole_number
from perpend._support.extras import need
from perpend._support.progress import progress
from perpend.errors import PerpendError
from perpend.messages import Text

T = TypeVar("T")
Seed = np.random.SeedSequence

MAX_RESAMPLES = 100_000
_CONNECT_SECONDS = 10


def checked_jobs(count: int | None) -> int | None:
    """As joblib has it, -1 is all cores, and -2 all but one."""
    if count is None or (type(count) is int and count < 0):
        return count
    return whole_number("n_jobs", count, 1, 4096)


def resamples_of(
    job: Callable[[Seed], T],
    seeds: Sequence[Seed],
    jobs: int | None,
    enough: Callable[[list[T]], bool] = lambda _: False,
) -> list[T]:
    """The job's result for each seed in turn, until there are `enough`.

    Each resample has a seed of its own, so it does not matter who works on it, or how often. The
    workers take a round of seeds at a time, and results past the point of stopping are dropped.
    """
    joblib = need("joblib")
    backend, in_context = joblib.parallel.get_active_backend()
    shared: object = job
    if client := getattr(backend, "client", None):
        # The result of a task, unlike scattered data, comes back when its worker dies.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = client.submit(_itself, job, pure=False)
    jobs = jobs or in_context or -1
    workers, results = joblib.effective_n_jobs(jobs), list[T]()
    step = 1 if workers == 1 else 5 * workers
    with (
        joblib.Parallel(n_jobs=jobs, prefer="threads") as run,
        progress(Text("resamples.progress"), len(seeds)) as advance,
    ):
        for start in range(0, len(seeds), step):
            for result in run(
                joblib.delayed(_call)(shared, seed) for seed in seeds[start : start + step]
            ):
                results.append(result)
                advance()
                if enough(results):
                    return results
    return results


def _itself(job: T) -> T:
    return job


def _call(job: Callable[[Seed], Any], seed: Seed) -> Any:
    return job(seed)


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
