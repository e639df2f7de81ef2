"""The public networks, against their published marginals and against pyAgrum."""

import csv
import gzip
import math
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


@pytest.fixture(scope="module")
def expected(data):
    with (data / "EXPECTED.tsv").open(encoding="utf-8") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row for row in rows if row["marginals"]]


def test_each_uai_file_gives_its_marginals_and_z(data, expected):
    rows = [row for row in expected if row["file"].startswith("uai/")]
    assert len(rows) == 6
    for row in rows:
        file = data / row["file"]
        with warnings.catch_warnings(record=True, action="always") as notices:
            model = pp.read_model(file)
        assert len(notices) == ("pedigree" in file.name)
        assert model.graph == pp.read_graph(file)
        for observed, figures in enumerate(row["marginals"].split("|")):
            files = file.parent.glob(f"{file.stem}*.evid")
            result = pp.infer(model, pp.read_evidence(next(files), model) if observed else {})
            for node, chances in re.findall(r"var(\d+)=([\d. ]+)", figures):
                right = list(map(float, chances.split()))
                assert list(result[node].values()) == pytest.approx(right, abs=1e-6), file.name
            log = (result.log_z + result.log_evidence) / math.log(10)
            assert log == pytest.approx(float(re.search(r"Z\S*=(-?[\d.]+)", figures)[1]), abs=2e-6)


def test_promedus_matches_its_reference(data, perpend, tmp_path):
    file = data / "uai" / "Promedus_34.uai"
    perpend("infer", file, "--evidence", f"{file}.evid", "-o", tmp_path / "ours.MAR")
    ours, right = (
        p.read_text().split() for p in (tmp_path / "ours.MAR", file.with_suffix(".uai.MAR"))
    )
    assert ours[0] == right[0]
    assert list(map(float, ours[1:])) == pytest.approx(list(map(float, right[1:])), abs=1e-6)
    word, log = perpend("infer", file, "--evidence", f"{file}.evid", "--to", "PR").out.split()
    assert (word, float(log)) == ("PR", pytest.approx(-3.079961, abs=1e-6))


def test_each_format_gives_its_marginals(data, expected):
    rows = [row for row in expected if not row["file"].startswith("uai/")]
    assert len(rows) == 12
    for row in rows:
        result = pp.infer(pp.read_model(data / row["file"]))
        for node, states, chances in re.findall(r"(\w+)\[(.*?)\]=([\d. ]+)", row["marginals"]):
            right = dict(zip(states.split(","), map(float, chances.split()), strict=True))
            assert dict(result[node]) == pytest.approx(right, abs=1e-6)
    with pytest.raises(pp.PerpendError, match=r"line \d+.*(no CPT|noisy-max)"):
        pp.read_model(data / "bif" / "agrum_carpo.bif")


def test_the_asia_example_has_the_published_cpts(data):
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
