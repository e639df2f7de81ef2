"""The public networks, against their published marginals and against pyAgrum."""

import csv
import gzip
import random
import re
import warnings

import pytest

import perpend as pp

with warnings.catch_warnings(action="ignore"):
    import pyagrum


def peer_marginals(file, evidence):
    network = pyagrum.loadBN(str(file))
    engine = pyagrum.ShaferShenoyInference(network)
    engine.setEvidence(
        {node: network.variable(node).labels().index(s) for node, s in evidence.items()}
    )
    return {node: engine.posterior(node).tolist() for node in network.names()}


@pytest.mark.parametrize(
    "name",
    [
        "alarm",
        "andes",
        "diabetes",
        "hailfinder",
        "hepar2",
        "insurance",
        "munin2",
        "pathfinder",
        "pigs",
        "win95pts",
    ],
)
def test_marginals_under_evidence_against_pyagrum(data, tmp_path, name):
    source, plain = data / "networks" / f"{name}.bif.gz", tmp_path / "plain.bif"
    plain.write_bytes(gzip.decompress(source.read_bytes()))
    model = pp.read_model(source)
    row = pp.sample(model, 1)
    evidence = {node: row[node][0] for node in random.Random(0).sample(model.nodes, 8)}
    result = pp.infer(model, evidence)
    for node, right in peer_marginals(plain, evidence).items():
        assert list(result[node].values()) == pytest.approx(right, abs=1e-5)


def test_pyagrum_reads_what_is_written(tmp_path):
    model = pp.random_model(pp.example("asia"), {"either": 3, "lung": 4}, seed=5)
    pp.write(model, tmp_path / "m.bif")
    for node, right in peer_marginals(tmp_path / "m.bif", {"dysp": "1"}).items():
        assert list(pp.infer(model, {"dysp": 1})[node].values()) == pytest.approx(right, abs=1e-6)


def test_each_dialect_gives_its_marginals(data):
    with (data / "EXPECTED.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for row in rows if row["file"].startswith("bif/") and row["marginals"]]
    assert len(rows) == 3
    for row in rows:
        result = pp.infer(pp.read_model(data / row["file"]))
        for node, states, chances in re.findall(r"(\w+)\[(.*?)\]=([\d. ]+)", row["marginals"]):
            right = dict(zip(states.split(","), map(float, chances.split()), strict=True))
            assert dict(result[node]) == pytest.approx(right, abs=1e-6)
    with pytest.raises(pp.PerpendError, match=r"line \d+.*(no probability block|noisy-max)"):
        pp.read_model(data / "bif" / "agrum_carpo.bif")


def test_the_asia_example_has_the_published_tables(data):
    assert pp.example_model("asia") == pp.read_model(data / "networks" / "asia.bif.gz")


@pytest.mark.parametrize("name", ["alarm", "munin"])
def test_verify_on_large_networks(data, name):
    g, rng = pp.read_graph(data / "networks" / f"{name}.bif.gz"), random.Random(0)
    results = [
        pp.verify(g, x, y, z)
        for x, y, *z in (rng.sample(g.nodes, rng.randint(2, 7)) for _ in range(30))
    ]
    assert {result.separated for result in results} == {True, False}
    assert all(r.gap < 1e-13 if r.separated else r.gap >= 0.02 for r in results)
