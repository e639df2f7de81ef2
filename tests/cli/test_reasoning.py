import json
import math
import shlex

import pytest

import perpend as pp

BOTH_WAYS = "t -> o; t <- c -> m -> o"


@pytest.fixture
def answer(perpend):
    def run(line, stdin=""):
        code, out, err = perpend(*shlex.split(line), "--json", stdin=stdin)
        assert (code, err) == (0, "")
        return json.loads(out)

    return run


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", ["testable", "local", "all"])
def test_listed_statements_are_a_file_of_claims(perpend, kind, language):
    flags = "--latent", "lung", "--selected", "xray"
    out = perpend("independencies", "asia", "--kind", kind, *flags, "--lang", language).out
    code, report, _ = perpend("check", "asia", *flags, "--file", "-", "--json", stdin=out)
    assert code == 0
    assert len(json.loads(report)["results"]) == out.count("⊥") > 0


def test_a_projection_is_read_back(perpend, answer):
    projected = perpend("project", "asia", "--latent", "smoke").out
    assert answer("compare asia - --latent smoke", stdin=projected)["equivalent"]
    assert answer("project asia --latent smoke")["removed"] == ["smoke"]


@pytest.mark.parametrize(
    ("line", "key", "complete"),
    [
        ("independencies chain", "statements", "complete"),
        ("independencies asia", "statements", "complete"),
        ("separators hmm-9 x1 x9", "minimal", "complete"),
        (f"adjust '{BOTH_WAYS}' t o", "minimal", "complete"),
        ("compare chain --list", "dags", "complete"),
        ("compare 'a b c' 'a -> b -> c'", "lost", "lost_complete"),
        ("moralize melon --lost", "lost", "lost_complete"),
        ("design 'a ⊥ b | c'", "graphs", "complete"),
    ],
)
def test_a_list_that_is_cut_says_so(perpend, answer, line, key, complete):
    whole, cut = answer(f"{line} --limit 0"), answer(f"{line} --limit 1")
    assert (whole[complete], len(cut[key]), cut[complete]) == (True, 1, len(whole[key]) == 1)
    for limit, result in (("0", whole), ("1", cut)):
        text = perpend(*shlex.split(line), "--limit", limit).out
        assert ("cut short" in text.lower()) != result[complete]


def test_separators(answer):
    assert answer("separators diamond A E --cost D=2.5 --cost B,C=1")["smallest"] == ["B", "C"]
    assert answer("separators diamond 'A ⊥ E | B' --may C")["minimal"] == [["B", "C"]]
    none = answer("separators diamond A E --may ''")
    assert (none["smallest"], none["minimal"]) == (None, [])
    assert none["obstacle"]["causes"] == ["restriction"]
    assert answer("separators collider quake truck")["smallest"] == []


def test_adjust(answer):
    found = answer(f"adjust '{BOTH_WAYS}' t o --cost c=3")
    assert (found["minimal"], found["smallest"], found["optimal"]) == ([["c"], ["m"]], ["m"], ["m"])
    assert answer(f"adjust '{BOTH_WAYS}' t o --given ''")["path"] == ["t", "c", "m", "o"]
    assert answer(f"adjust '{BOTH_WAYS}' t o --latent c,m")["obstacle"]["measure"] in (["c"], ["m"])
    no_effect = answer("adjust fork income health")
    assert (no_effect["smallest"], no_effect["optimal_status"]) == (["age"], "no_effect")


def test_one_graph_is_compared_with_its_class(perpend, answer):
    assert answer("compare 'a <-> b'")["count"] is None
    cycle = answer("compare grid-2x2")
    assert (cycle["count"], cycle["cpdag"], cycle["twin"]["exact"]) == ("0", None, False)
    pairs = "\n".join(f"a{i} -> b{i}" for i in range(15_000))
    assert len(answer("compare -", stdin=pairs)["count"]) == math.ceil(15_000 * math.log10(2))
    assert "about 2.818e+4515" in perpend("compare", "-", stdin=pairs).out


def test_premises_from_a_file(answer, tmp_path):
    file = tmp_path / "premises.txt"
    file.write_text("# 前提\r\n甲 ⊥ 乙\r\n\r\n", encoding="gbk")
    proved = answer(f"prove '甲 ⊥ 丙' -f {file} --encoding gbk --from '甲 ⊥ 丙 | 乙'")
    assert (proved["status"], proved["proof"][-1]["rule"]) == ("proved", "decomposition")
    (found,) = answer("design --file - --nodes k", stdin="p ⊥ q\n")["graphs"]
    assert pp.graph(found["edges"]) == pp.graph("p -> k <- q")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("independencies asia --kind basis", "basis"),
        ("separators asia", "X Y"),
        ("separators asia tub smoke --cost lung", "--cost A=2"),
        ("separators asia tub smoke --cost lung=-1", "-1"),
        ("separators asia tub smoke --cost lung=1,lung=2", "lung"),
        ("separators asia tub smoke --cost lunk=1", "lung"),
        ("separators asia tub smoke --given lung", "--must"),
        ("design claims.txt", "--file"),
        ("prove 'a ⊥ b' --from ''", "--from"),
        ("adjust asia", "[exposure]"),
        ("adjust asia lung", "A,B"),
        ("adjust asia lung dysp --given smoke --must tub", "--given"),
        ("adjust grid-2x2 x1_1 x2_2", ""),
        ("compare chain fork", "rain"),
        ("compare chain chain --list", "--list"),
        ("compare 'a <-> b' --list", "↔"),
        ("moralize asia --lost --ancestors-of tub", "--lost"),
        ("prove 'a ⊥ b'", "--from"),
        ("prove 'a ⊥ b; a ⊥ c' --from 'a ⊥ b'", "2"),
        ("prove 'a ⊥ b' --file missing.txt", "missing.txt"),
        ("design 'a ⊥ b' 'not b ⊥ a'", "b ⊥ a"),
        ("design", ""),
        ("design 'a ⊥ b' --kind pdag", "pdag"),
    ],
)
def test_bad_input_exits_2_with_one_message(perpend, line, said, language):
    code, out, err = perpend(*shlex.split(line), "--lang", language)
    assert (code, out, err.count("error: " if language == "en" else "错误：")) == (2, "", 1)
    assert said in err
