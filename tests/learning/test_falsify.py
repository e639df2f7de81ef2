import numpy as np
import pytest

import perpend as pp


def linear(text, rows=2000, seed=0):
    """Data from a DAG whose nodes are named in order."""
    g, rng, table = pp.graph(text), np.random.default_rng(seed), {}
    for node in sorted(g.nodes):
        table[node] = rng.normal(size=rows) + sum(
            0.7 * table[a] for a, _, b in g.edges if b == node
        )
    return table


def test_a_true_graph_is_seldom_rejected():
    text = "a -> b -> d -> e; a -> c -> d; c -> f"
    reports = [pp.falsify(pp.graph(text), linear(text, 100, seed)) for seed in range(200)]
    assert 1 <= sum(bool(report.rejected) for report in reports) <= 18


def test_holm_and_the_order():
    g = pp.graph("a -> b -> c -> d -> e")
    report = pp.falsify(g, linear("a -> b -> c -> d -> e; a -> c; b -> e", 60))
    assert {test.statement for test in report.tests} == set(pp.independencies(g))
    p = [test.p_value for test in report.tests]
    assert p == sorted(p)
    expected = [min(1, max((len(p) - j) * p[j] for j in range(i + 1))) for i in range(len(p))]
    assert list(report.adjusted_p_values.values()) == pytest.approx(expected)
    assert (
        report.rejected
        == tuple(s for s, value in report.adjusted_p_values.items() if value <= 0.05)
        != ()
    )


def test_the_missing_edges_are_named():
    g = pp.graph("a -> b -> d -> e; a -> c; f")
    report = pp.falsify(g, linear("a -> b -> d -> e; a -> c -> d; e -> f"))
    assert {each.edges[0] for each in report.repairs} == {("c", "->", "d"), ("e", "->", "f")}
    assert report.repairs[-1].failures_left == 0


def test_a_hidden_cause_is_told_from_an_edge():
    table = linear("a -> d <- b -> e <- c")
    del table["b"]
    (repair,) = pp.falsify(pp.graph("a -> d; c -> e"), table).repairs
    assert repair.edges == (("d", "<->", "e"),)
    assert pp.falsify(pp.graph("a -> d <- b -> e <- c", latent="b"), table).rejected == ()
    with pytest.raises(pp.PerpendError, match=r"no column b(.|\n)*latent"):
        pp.falsify(pp.graph("a -> d <- b -> e <- c"), table)


def test_selected_nodes_need_no_column():
    table = linear("a -> s <- b; c")
    kept = table.pop("s") > 0
    table = {name: values[kept] for name, values in table.items()}
    assert pp.falsify(pp.graph("a -> s <- b; c", selected="s"), table).rejected == ()
    assert pp.falsify(pp.graph("a; b; c"), table).rejected == (pp.Statement("a ⊥ b"),)


def test_lines_are_mended_with_lines():
    (repair,) = pp.falsify(pp.graph("a -- b -- c"), linear("a -> b -> c <- a")).repairs
    assert repair.edges == (("a", "--", "c"),)


def test_what_cannot_be_tested_is_not_passed():
    table = linear("a -> c") | {"b": [1] * 2000}
    report = pp.falsify(pp.graph("a -> c; b"), table)
    assert (len(report.untestable), report.rejected, dict(report.adjusted_p_values)) == (2, (), {})
    assert "can test none" in str(report)
    assert "nothing to test" in str(pp.falsify(pp.graph("a -> c"), table))


def test_codes_that_were_taken_for_numbers_are_named():
    rng = np.random.default_rng(0)
    z = rng.integers(15, size=500)
    x, y = rng.normal(size=15)[z] + rng.normal(size=(2, 500)) > 0
    table, g = {"x": x, "y": y, "z": z}, pp.graph("x <- z -> y")
    assert "taken for numbers: z" in str(pp.falsify(g, table, method="linear"))
    assert pp.falsify(g, pp.table(table, categorical="z")).rejected == ()


@pytest.mark.parametrize(
    ("options", "edges"),
    [
        ({}, {("a", "->", "b"), ("b", "->", "a"), ("a", "<->", "b")}),
        ({"tiers": ["b", "a"]}, {("b", "->", "a"), ("a", "<->", "b")}),
        ({"forbidden": "b -> a; a <-> b"}, {("a", "->", "b")}),
        ({"forbidden": "a -- b"}, set()),
    ],
)
def test_repairs_honour_what_is_known(options, edges):
    report = pp.falsify(pp.graph("a; b"), linear("a -> b"), **options)
    assert len(report.rejected) == 1
    assert {edge for repair in report.repairs for edge in repair.edges} == edges


def test_the_tests_as_a_frame():
    report = pp.falsify(pp.graph("a -> b -> c -> d"), linear("a -> b -> c -> d; a -> c"))
    frame = report.to_frame()
    assert frame.p_value.tolist() == [test.p_value for test in report.tests]
    assert frame.statement[frame.rejected].tolist() == list(map(str, report.rejected)) != []
