import random

import numpy as np
import pytest
from hypothesis import given, settings

import perpend as pp
from tests.oracles.graphs import seeded
from tests.oracles.joint import random_model_and_joint

HEAD = """network n { }
variable a { type discrete [ 2 ] { x, y }; }
variable b { type discrete [ 3 ] { 0, <1, a/b }; property note = (1, 2); }
variable c { type discrete [ 2 ] { no, yes }; }
probability ( a ) { table 0.25, 0.75; }
probability ( b ) { default 0.2 0.3 0.5; }
"""
KEYED = """probability ( c | a, b ) {
  (y, 0) 0.6, 0.4;
  (x, 0) 0.9, 0.1;
  (x, <1) 0.8, 2.0E-1;
  (x, a/b) 0.7, 0.3;
  (y, <1) 0.5, 0.5;
  (y, a/b) 0.5, 0.5;
}"""
RIGHT = [[[0.9, 0.1], [0.8, 0.2], [0.7, 0.3]], [[0.6, 0.4], [0.5, 0.5], [0.5, 0.5]]]


@pytest.fixture
def read(tmp_path):
    def write_and_read(text):
        (tmp_path / "m.bif").write_text(text, encoding="utf-8")
        return pp.read_model(tmp_path / "m.bif")

    return write_and_read


@pytest.mark.parametrize(
    "block",
    [
        KEYED,
        KEYED.replace(", ", " /* (1) 2; */ ").replace(";\n", "; // 7;\n"),
        KEYED.replace("(y, <1) 0.5, 0.5;\n  (y, a/b)", "DEFAULT").replace("(x, 0)", '("x" "0")'),
        'probability ( "c" "a" "b" ) { property "p;"; table .9 .8 .7 .6 .5 .5  .1 .2 .3 .4 .5 .5 }',
    ],
)
def test_each_way_to_write_a_cpt(read, block):
    model = read(HEAD + block)
    assert (model.parents("c"), model.states["b"]) == (("a", "b"), ("0", "<1", "a/b"))
    assert model.table("c") == pytest.approx(np.array(RIGHT))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.9, 0.1", "0.5, 0.4", r"line 9, .*p\(c \| a=x, b=0\) sums to 0.9"),
        ("0.9, 0.1", "1.1, -0.1", "line 9, .*negative"),
        ("0.9, 0.1", "NaN, 0.1", "line 9, .*holds nan"),
        ("0.9, 0.1", "0.9, O.1", "line 9, column 15: O.1, in the CPT of c"),
        ("0.9, 0.1", "0,9 0,1", "line 9, .*needs 2 numbers, and has 4"),
        ("0.2 0.3 0.5", "0.2 0.3 0.6", r"line 6, .*p\(b\) sums"),
        ("(x, 0) 0.9, 0.1;", "", r"line 7, .*p\(c \| a=x, b=0\) is missing"),
        ("(x, 0)", "(y, 0)", "line 9, .*given twice"),
        ("(x, 0)", "table", "line 9, .*given twice"),
        ("(x, 0)", "(x, 7)", "line 9, .*b has no state 7. Its states are"),
        ("(x, 0)", "(x)", "line 9, .*one state for each"),
        ("(x, 0)", "row", "line 9, .*Expected a row"),
        ("c | a, b", "c | a, a", "line 7, .*twice"),
        ("[ 3 ]", "[ 4 ]", "line 3, .*declares 4 states and lists 3"),
        ("x, y }", "x, x }", "line 2, .*distinct names"),
        ("discrete [ 2 ] { x, y }", "continuous", "line 2, .*Only discrete"),
        (KEYED, "", "line 4, .*c has no CPT"),
    ],
)
def test_a_fault_names_its_node_and_line(read, old, new, cause):
    with pytest.raises(pp.PerpendError, match=cause):
        read((HEAD + KEYED).replace(old, new))


@pytest.mark.parametrize(("count", "message"), [(50, "would take"), (2_000, "at most 60 nodes")])
def test_a_huge_declared_cpt_is_refused_before_it_is_made(read, count, message):
    names = [f"p{i}" for i in range(count)]
    text = "".join(f"variable {v} {{ type discrete[2] {{a b}}; }}\n" for v in ["c", *names])
    with pytest.raises(pp.PerpendError, match=f"line {count + 2}, .*{message}"):
        read(text + f"probability (c | {' '.join(names)}) {{ default .5 .5; }}")


def test_damaged_text_gives_a_model_or_an_error(read):
    rng, text, read_well = random.Random(0), HEAD + KEYED, 0
    for _ in range(600):
        at = rng.randrange(len(text))
        try:
            model = read(
                text[:at] + rng.choice(["", *'(){}[];,"/*|0-e \n']) + text[at + rng.randint(0, 3) :]
            )
        except (pp.PerpendError, pp.PerpendWarning):
            continue
        assert all(model.table(node).sum(-1) == pytest.approx(1) for node in model.nodes)
        read_well += 1
    assert 30 < read_well < 570


@settings(max_examples=20)
@given(seeded())
def test_a_round_trip_is_exact(tmp_path_factory, rng):
    model = random_model_and_joint(rng, zeros=0.2, kind="bayesian")[0]
    file = tmp_path_factory.mktemp("trip") / rng.choice(["m.bif", "M.BIF.gz"])
    pp.write(model, file)
    assert pp.read_model(file) == model


def test_names_survive_or_the_change_is_told(tmp_path):
    names = ["wind speed", "größe", "地震", "a//b", "table", "(x; y)", "{", "a, b"]
    model = pp.random_model(pp.graph([(names[0], v) for v in names[1:]]), {names[0]: names})
    with pytest.warns(pp.PerpendWarning, match="bnlearn"):
        pp.write(model, tmp_path / "m.bif")
    assert pp.read_model(tmp_path / "m.bif") == model
    with pytest.warns(pp.PerpendWarning, match="are changed|bnlearn") as told:
        pp.write(pp.random_model(pp.graph([('a"', "a'")])), tmp_path / "m.bif")
    assert pp.read_model(tmp_path / "m.bif").nodes == ("a'_2", "a'")
    assert "are changed" in str(told[0].message)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    file = tmp_path / "m.bif"
    file.write_text("old")
    with pytest.raises(pp.PerpendWarning, match="flag latent of h"):
        pp.write(pp.BayesianNetwork({"h": 0.5}, latent="h"), file)
    for value, path, cause in [
        (pp.example_model("grid-2x2"), file, "only Bayesian networks"),
        (pp.example("chain"), tmp_path / "g.png", "must end in"),
        (pp.example("chain"), tmp_path / "missing" / "g.txt", "cannot be written"),
    ]:
        with pytest.raises(pp.PerpendError, match=cause):
            pp.write(value, path)
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "old")


def test_a_graph_file_holds_no_model(tmp_path):
    pp.write(pp.example("melon"), tmp_path / "g.dag")
    assert pp.read_graph(tmp_path / "g.dag") == pp.example("melon")
    with pytest.raises(pp.PerpendError, match="without CPTs"):
        pp.read_model(tmp_path / "g.dag")
