import json

import pytest

import perpend as pp

CHAIN = "rain -> wet -> slip"


@pytest.fixture(autouse=True)
def _rows(perpend, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    perpend("sample", "chain", "-n", 1000, "-o", "t.csv")


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ((CHAIN, "t.csv"), 0),
        (("rain -> wet <- slip", "t.csv"), 1),
        (("t.csv", "rain ⊥ slip | wet"), 0),
        (("t.csv", "rain", "slip", "-g", "wet"), 0),
        (("t.csv", "rain", "_||_", "slip"), 1),
        (("rain <- h -> slip", "t.csv", "--latent", "h"), 0),
    ],
)
def test_only_strict_turns_a_rejection_into_an_exit_code(perpend, words, code):
    assert perpend("test", *words).code == 0
    strict = perpend("test", *words, "--strict", "--json")
    assert (strict.code, bool(json.loads(strict.out)["rejected"])) == (code, code)


def test_learn_then_infer(perpend):
    assert perpend("learn", "t.csv", "--require", "rain -> wet", "-o", "m.bif").code == 0
    assert pp.read_model("m.bif").graph == pp.example("chain")
    assert perpend("infer", "m.bif", "slip").code == 0


def test_json_is_the_python_result(perpend):
    table = pp.read_table("t.csv")
    for words, result in [
        (("columns", "t.csv"), table),
        (("learn", "t.csv", "--seed", 3), pp.learn(table, 3)),
        (("select", "t.csv", "-t", "slip"), pp.select(table, "slip")),
        (("test", CHAIN, "t.csv"), pp.falsify(pp.graph(CHAIN), table)),
    ]:
        assert json.loads(perpend(*words, "--json").out) == result.to_dict() | {"warnings": []}
        assert "类别" in perpend(*words, "--lang", "zh").out
        pp.set_language(None)


def test_options_for_reading_and_standard_input(perpend):
    text = "1 2 3\n" + "1 5 -9\n2 5 7\n3 6 8\n" * 4
    options = "--no-header", "--separator", "space", "--numeric", "V1", "--ignore", "V2"
    read = json.loads(
        perpend("columns", "-", *options, "--missing", "-9", "--json", stdin=text).out
    )
    assert [each["kind"] for each in read["columns"].values()] == [
        "numeric",
        None,
        "categorical",
    ]
    assert read["columns"]["V3"]["missing"] == 4


def test_a_header_with_spaces_needs_no_quotes(perpend):
    text = "M. Work,P. Work,成绩（分）\n" + "a,b,c\nx,y,z\na,y,c\n" * 9
    for question in ("成绩（分） ⊥ M. Work | P. Work", '"成绩（分）" _||_ "M. Work"|P. Work'):
        found = json.loads(perpend("test", "-", question, "--json", stdin=text).out)
        assert (found["x"], found["y"], found["given"]) == (
            ["成绩（分）"],
            ["M. Work"],
            ["P. Work"],
        )


def test_strict_says_what_it_could_not_test(perpend):
    code, _, err = perpend("test", "a; b", "-", "--strict", stdin="a,b\n" + "1,x\n1,y\n" * 9)
    assert (code, "could not be tested" in err) == (0, True)


def test_a_name_cannot_act_on_the_terminal(perpend):
    text = "\x1b[2Ja,b\n" + "\x1b[1mx,u\ny,v\n" * 20
    for words in (("columns", "-"), ("learn", "-"), ("select", "-", "-t", "b")):
        code, out, _ = perpend(*words, stdin=text)
        assert (code, "\x1b" in out, "x1b" in out) == (0, False, True)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("select", "t.csv"), "--target COLUMN is missing"),
        (("select", "t.csv", "-t", "slp"), "Did you mean slip"),
        (("select", "no.csv", "-t", "slip"), "no such file"),
        (("select", "t.csv", "-t", "slip", "--scheduler", "no scheme://"), "No Dask scheduler"),
        (("test", "t.csv"), "a graph and then a table"),
        (("test", "t.csv", CHAIN), "a graph and then a table"),
        (("test", "t.csv", "chain"), "a graph and then a table"),
        (("test", CHAIN, "no.csv"), "no such file"),
        (("test", "rian -> wet", "t.csv"), "Did you mean rain"),
        (("test", CHAIN, "t.csv", "-g", "wet"), "drop --given"),
        (("test", "t.csv", "rain", "wet", "--alpha", 5), "--alpha"),
        (("learn", "t.csv", "-o", "g.png"), "must end in"),
        (("learn", "t.csv", "--require", "rain ->"), "--require: "),
        (("columns", "t.csv", "--numeric", "rian"), "Did you mean rain"),
        (("columns", "t.csv", "--header", "--no-header"), "only one"),
    ],
)
def test_bad_input(perpend, words, said):
    code, out, err = perpend(*words)
    assert (code, out) == (2, "")
    assert said in err
