"""Whatever is done to a file, reading it gives a value or a PerpendError."""

import random
import re
import warnings

import pytest

import perpend as pp
from tests.formats.samples import GRAPHS, MODEL, MODELS, NOISY_MAX, UAI

SAMPLES = GRAPHS | MODELS | {"m.uai": UAI, "markov.uai": UAI.replace("BAYES", "MARKOV")}
SAMPLES |= {"noisy.xdsl": NOISY_MAX, "e.evid": "1\n2 0 1 1 2\n", "bare.csv": "a,b,->\nb,c,--\n"}
PIECES = [
    *"\"'()[]{}<>|;,:=%#&@\\/ \n\t-01é地",
    "nan",
    "inf",
    "1e999",
    "-1",
    "9" * 30,
    "",
    "٣",
    "²",
]


def damaged(text, rng):
    words = re.findall(r"\w+|\s+|.", text)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(words) + 1)
        other = rng.randrange(len(words) + 1)
        new = rng.choice([[rng.choice(PIECES)], [], words[other : other + rng.randint(1, 12)]])
        words[start : start + rng.choice([0, 1, 1, 1, 3, 10, 1000])] = new
    return "".join(words)


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(saved, name):
    rng, outcomes = random.Random(name), set()
    readers = [pp.read_graph] if name in GRAPHS else [pp.read_graph, pp.read_model]
    if name == "e.evid":
        readers = [lambda file: pp.read_evidence(file, MODEL)]
    for _ in range(25 if name == "g.dot" else 400):
        file = saved(damaged(SAMPLES[name], rng), name)
        for read in readers:
            with warnings.catch_warnings(action="ignore", category=pp.PerpendWarning):
                try:
                    read(file)
                    outcomes.add("read")
                except pp.PerpendError as error:
                    outcomes.add("refused" if name in str(error) else error)
    assert outcomes == {"read", "refused"}
