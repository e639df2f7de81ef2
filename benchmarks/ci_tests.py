"""The time of one default test, from a pandas frame, beside RCIT and bnlearn on one thread."""

import random
import statistics
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import perpend as pp
from benchmarks.levels import MOST_REJECTED, NULLS, ROWS
from benchmarks.measure import Question, duration, heading, in_turn, row, seconds, verdict
from benchmarks.power import peer_p_value
from benchmarks.suite import drawn, has_bnlearn, model_of, saved

_SPEED = 3
_TABLES, _QUESTIONS, _ALARM_ROWS = 30, 300, 5_000
_TRUE_STATEMENTS, _SAMPLES = 200, 20
_SIZES = 1_000, 10_000, 100_000, 1_000_000
_MOST_GROWTH = 1.5
"""Of the time a row, from one size to any larger one."""
_KINDS = (
    "curve: z² + e",
    "variance: exp(z/2)·e",
    "skew: exp(z + e)",
    "counts: Poisson(exp(1 + 0.7z))",
    "interaction: z₀z₁ + e",
    "linear, given three",
    "interaction: sin(z₀ + z₁ + z₂) + e",
    "curves of five columns",
)


def run(networks: Path) -> bool:
    with threadpool_limits(1):
        met = [_numbers(), _growth(), _level_on_alarm(networks)]
        if has_bnlearn():
            met.append(_categories(networks))
    return all(met)


def _p_value(frame: pd.DataFrame) -> float | None:
    return pp.ci_test(frame, "x", "y", list(frame)[2:]).p_value


def _numbers() -> bool:
    heading(f"One test of numbers, {ROWS:,} rows", "data", "given", "Perpend", "RCIT", "speed")
    rng, speeds = np.random.default_rng(0), []
    for name in _KINDS:
        frames = [pd.DataFrame(NULLS[name](rng)) for _ in range(_TABLES)]
        ours, theirs = in_turn(
            lambda frames=frames: [_p_value(frame) for frame in frames],
            lambda frames=frames: [peer_p_value("rcit", frame.to_numpy(float)) for frame in frames],
            5,
        )
        speeds.append(theirs / ours)
        times = duration(ours / _TABLES), duration(theirs / _TABLES)
        row(name, frames[0].shape[1] - 2, *times, f"{speeds[-1]:.1f}×")
    speed = statistics.geometric_mean(speeds)
    row("geometric mean", "", "", "", f"{speed:.1f}× ({_SPEED}×, {verdict(speed >= _SPEED)})")
    return speed >= _SPEED


def _growth() -> bool:
    heading("One test of numbers given two, by its rows", "rows", "time", "a row", "p", "linear")
    rng, least, met = np.random.default_rng(0), np.inf, []
    for rows in _SIZES:
        x, y, a, b = rng.normal(size=(4, rows))
        frame = pd.DataFrame({"x": a**2 + a * b + x, "y": a**2 + a * b + y, "a": a, "b": b})
        p_value = _p_value(frame)
        spent = seconds(lambda frame=frame: _p_value(frame), 3 if rows == _SIZES[-1] else 9)
        least = min(least, spent / rows)
        met.append(spent / rows <= _MOST_GROWTH * least)
        row(
            f"{rows:,}", duration(spent), duration(spent / rows), f"{p_value:.2f}", verdict(met[-1])
        )
    return all(met)


def _question(names: list[str], rng: random.Random) -> Question:
    x, y, *given = rng.sample(names, 2 + rng.randint(0, 3))
    return x, y, given


def _level_on_alarm(networks: Path) -> bool:
    g, rng, found = model_of(networks, "alarm").graph, random.Random(0), []
    for seed in range(_SAMPLES):
        frame = drawn(networks, "alarm", _ALARM_ROWS, seed)
        while len(found) < (seed + 1) * _TRUE_STATEMENTS:
            if pp.separated(g, *(question := _question(list(frame), rng))):
                tests = [pp.ci_test(frame, *question, method=method) for method in ("auto", "g2")]
                if tests[0].p_value is not None:
                    found.append([test.p_value for test in tests])
    title = f"Rejections of {len(found):,} true statements on alarm, 0 to 3 given"
    heading(title, "method", "at 5%", "at 1%", f"at most {MOST_REJECTED:.0%} at 5%")
    loose, strict = (np.less_equal(found, level).mean(axis=0) for level in (0.05, 0.01))
    row("default", f"{loose[0]:.1%}", f"{strict[0]:.1%}", verdict(loose[0] <= MOST_REJECTED))
    row("plain G²", f"{loose[1]:.1%}", f"{strict[1]:.1%}", "")
    return bool(loose[0] <= MOST_REJECTED)


def _categories(networks: Path) -> bool:
    frame, rng = drawn(networks, "alarm", _ALARM_ROWS, 0), random.Random(0)
    table, asked = pp.table(frame), [_question(list(frame), rng) for _ in range(_QUESTIONS)]
    ways = {
        "default, from a frame": (frame, "auto", _SPEED),
        "default, from a `Table`": (table, "auto", _SPEED),
        "plain G², from a `Table`": (table, "g2", 100),
    }

    def ours(source: object, method: str) -> list[float | None]:
        return [pp.ci_test(source, x, y, given, method=method).p_value for x, y, given in asked]

    with saved(frame) as file:
        command = ["Rscript", Path(__file__).with_name("ci_tests.R"), file]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **pipes) as r:

            def theirs() -> list[float]:
                words = (",".join([x, y, *given]) for x, y, given in asked)
                print(*words, sep="\t", file=r.stdin, flush=True)
                return list(map(float, r.stdout.readline().split()))

            found = [pp.ci_test(frame, *question).statistic or 0 for question in asked]
            if not np.allclose(found, theirs()[1:], atol=1e-6):
                raise SystemExit("bnlearn and Perpend disagree")
            rounds = [
                [theirs()[0], *(seconds(lambda way=way: ours(*way[:2])) for way in ways.values())]
                for _ in range(9)
            ]
    peer, *times = np.median(rounds, axis=0) / _QUESTIONS
    title = f"One test on alarm, {_ALARM_ROWS:,} rows, 0 to 3 given"
    heading(title, "method", "Perpend", "bnlearn", "speed")
    met = []
    for (name, (*_, target)), spent in zip(ways.items(), times, strict=True):
        met.append(peer / spent >= target)
        speed = f"{peer / spent:.1f}× ({target}×, {verdict(met[-1])})"
        row(name, duration(spent), duration(peer), speed)
    return all(met)
