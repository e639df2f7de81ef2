"""What a release offered keeps working. Additions are free; see `tests/releases/record.py`."""

import json
import pickle
import shutil
import warnings
from pathlib import Path

import pandas as pd
import pytest
from sklearn.exceptions import InconsistentVersionWarning

import perpend as pp
from tests.releases import record

RELEASES = {
    file.parent: json.loads(file.read_text(encoding="utf-8"))
    for file in sorted(Path(record.__file__).parent.glob("*/promises.json"))
}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def promised(request, tmp_path, monkeypatch):
    """The promises of a release, in a copy of its folder."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "release"))
    return RELEASES[request.param]


def takes_the_same_calls(old, new):
    """A parameter keeps its name, kind, default and position, and a new one can be left out."""
    if old is None or new is None:
        return old == new
    positional = [parameter for parameter in old if "POSITIONAL" in parameter]
    optional = all(" = " in parameter or " VAR_" in parameter for parameter in {*new} - {*old})
    return new[: len(positional)] == positional and {*old} <= {*new} and optional


def includes(new, old):
    """Whether JSON values are equal, but for added keys."""
    if isinstance(old, dict):
        return all(key in new and includes(new[key], value) for key, value in old.items())
    return new == old


def test_a_release_is_recorded():
    assert "0.1.0" in [folder.name for folder in RELEASES]


@pytest.mark.parametrize(
    ("changed", "kept"),
    [
        (lambda a, b=1, c=2, *, d=3, e=4: None, True),
        (lambda a, c=2, b=1, *, d=3: None, False),
        (lambda a, b=2, *, d=3: None, False),
        (lambda a, *, b=1, d=3: None, False),
        (lambda a, b=1, *, d=3, e: None, False),
        (lambda x, b=1, *, d=3: None, False),
        (lambda a, b=1: None, False),
    ],
)
def test_a_broken_signature_is_noticed(changed, kept):
    old = record.parameters_of(lambda a, b=1, *, d=3: None)
    assert takes_the_same_calls(old, record.parameters_of(changed)) == kept


def test_names_and_arguments(promised):
    old, new = promised["python"], record.python_surface()
    assert [name for name in old if name not in new] == []
    assert [name for name in old if not takes_the_same_calls(old[name], new[name])] == []


def test_options(promised):
    new = record.command_options()
    for command, options in promised["options"].items():
        assert options.items() <= new[command].items(), command


def test_routes_of_the_explorer(promised):
    assert set(promised["routes"]) <= set(record.explorer_routes())


@pytest.mark.parametrize("line", dict.fromkeys(k for p in RELEASES.values() for k in p["json"]))
def test_json_keys(promised, line):
    assert set(promised["json"].get(line, ())) - set(record.json_keys(line)) == set()


def test_files_of_graphs(promised):
    for file, graph in promised["graphs"].items():
        assert includes(pp.read_graph(file).to_dict(), graph), file


def test_files_of_models(promised):
    asia = pp.example_model("asia")
    files = sorted(Path().glob("model.*"))
    assert len(files) >= 6
    for file in files:
        model = pp.read_model(file)
        for old, new in zip(asia.nodes, model.nodes, strict=True):
            assert model.table(new) == pytest.approx(asia.table(old)), file
        if file.suffix != ".uai":  # It has no names.
            assert (model.states, model.graph.edges) == (asia.states, asia.graph.edges)


@pytest.mark.parametrize("suffix", ["mar", "pr"])
def test_answers_are_written_alike(promised, suffix):
    pp.write(pp.infer(pp.example_model("asia"), {"xray": "yes"}), f"new.{suffix}")
    old, new = (Path(f"{name}.{suffix}").read_text().split() for name in ("answer", "new"))
    assert new[0] == old[0]
    assert list(map(float, new[1:])) == pytest.approx(list(map(float, old[1:])))


def test_a_sample(promised):
    read = pp.read_table("sample.csv")
    assert (len(read), set(read.kinds.values())) == (300, {"categorical"})
    assert read.columns == pp.example("asia").nodes


def test_a_pickled_selector(promised):
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        selector = pickle.loads(Path("selector.pickle").read_bytes())
    old, frame = promised["selector"], pd.read_csv("mixed.csv")
    features = frame.drop(columns="ill")
    assert selector.get_support().tolist() == old["support"]
    assert selector.frequency_.tolist() == old["frequency"]
    assert selector.transform(features).equals(features.loc[:, old["support"]])
    assert includes(json.loads(json.dumps(selector.get_params())), old["parameters"])
    for selection in (selector.selection_, pickle.loads(pickle.dumps(selector)).selection_):
        assert includes(json.loads(json.dumps(selection.to_dict())), old["selection"])
        for name in old["selection"]["features"]:
            assert name in str(selection)
            assert name in pp.draw(selection).svg
    with pytest.warns(pp.PerpendWarning, match="look like IDs"):
        selector.fit(features, frame["ill"])
    assert selector.transform(features)["ward"].equals(frame["ward"])
