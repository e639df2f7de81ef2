"""Files as Tetrad, igraph, Graphviz and Hugin write them, and the recognition of their formats."""

import pytest

import perpend as pp
from perpend.formats import FORMATS
from perpend.formats._recognition import recognised_format
from perpend.graphs import core_of
from tests.formats.samples import GRAPH, GRAPHS

NODES = "Graph Nodes:\na;b;c\n\nGraph Edges:\n"
REPORT = "=" * 80 + "\nFGES (Mon, January 06, 2025 10:00:00 AM)\n" + "=" * 80 + "\n\n"
REPORT += "Runtime Parameters\n" + "-" * 80 + "\nnumber of threads: 7\n\nDataset\nfile: d.txt\n"
REPORT += "Forward equivalence search\n1. INSERT a --> c [] 12.5\nEnd search: Mon\n" + "=" * 80


def test_tetrad_flags_come_back(saved, tmp_path):
    text = "Graph Nodes:\n(u);x;[S]\n\nGraph Edges:\n1. u --> x\n2. x --> S\n"
    g = pp.read_graph(saved(text, "g.txt"))
    assert g == pp.graph("u -> x -> S", latent="u", selected="S")
    pp.write(g, tmp_path / "g.tetrad")
    assert (tmp_path / "g.tetrad").read_text() == text


def test_a_bootstrapped_tetrad_graph(saved):
    edges = (
        "1. a --> c [a --> c dd nl]:0.9;[no edge]:0.1;[edge]:0.9\n"
        "2. b --> c [b --> c pd pl]:0,6000;[b <-- c]:0,4000;\n"
        "3. a ... b [no edge]:0.96;[a --> b]:0.04;\n"
    )
    g = pp.read_graph(saved(NODES + edges, "g.txt"))
    assert g == GRAPH
    assert not core_of(g).marks.ancestral


@pytest.mark.parametrize("after", ["dd nl", "[a --> c]:0.6;[a o-> c]:0.4;"])
def test_signs_of_a_pag_in_tetrad(saved, after):
    g = pp.read_graph(saved(f"{NODES}1. a --> c {after}\n", "g.txt"))
    assert core_of(g).marks.ancestral == "pag"


@pytest.mark.parametrize("share", ["0.96", "0,9600"])
def test_an_unlikely_tetrad_edge_warns(saved, share):
    edges = f"1. a --> c [no edge]:{share};[a --> c]:0.04;\n2. b --> c [no edge]:0.5;\n"
    with pytest.warns(pp.PerpendWarning, match=r"lack them.*: a → c \(4%\)\.$"):
        assert pp.read_graph(saved(NODES + edges, "g.txt")) == GRAPH


def test_a_report_of_causal_cmd(saved):
    with pytest.warns(pp.PerpendWarning, match="above line 15"):
        assert pp.read_graph(saved(f"{REPORT}\n{GRAPHS['g.tetrad']}", "out.txt")) == GRAPH


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("from\tto\na\tc\nb\tc\n", "a -> c <- b"),
        ("From;To\na;c\nb;c\n", "a -> c <- b"),
        ("# edges\nwet grass\tslip-up\nrain\twet grass\n", 'rain -> "wet grass" -> "slip-up"'),
        ("from\tto\tmark\na\tb\t<->\n", "a <-> b"),
        ("from\tto\tw (1, 2, 3, 4)\na\tb\t1, 2, 3, 4\n", "a -> b"),
        ("\ta\tb\na\t0\t1\nb\t0\t0\n", "a -> b"),
        ("from,to\na,b\xa0c\nb c,d\n", 'a -> "b c" -> d'),
        # These are the arrow notation, or dagitty's legacy code.
        ("a\t->\tb\nb\t->\tc\n", "a -> b -> c"),
        ("source, target\nsource -> target\n", "source -> target"),
        ("a\tE\nb\t1\n\na\tb\n", "a [exposure] a -> b"),
    ],
)
def test_an_edge_list_named_txt(saved, text, meant):
    assert pp.read_graph(saved(text, "g.txt")) == pp.graph(meant)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Smoking study\ndag { a -> b }", "dagitty"),
        ("Graph of causes, from\tto\n\ndag {\na\tb\n}", "dagitty"),
        ("Graph 2\ndag { a -> b; node -> b }", "dagitty"),
        ("class asia\n{\n    inputs = ();\n    outputs = ();\n", "net"),
        ('% saved\nclass n { % flat\n discrete node a { states = ("t"); } }', "net"),
        ("net { }\nnode a {", "net"),
        ("class a { b c }", "dagitty"),
    ],
)
def test_the_format_is_recognised(text, name):
    assert recognised_format(text) is FORMATS[name]


def test_numbers_with_exponents_in_gml(saved):
    nodes = 'node [ id 0 name "a 1e5" graphics [ x 1e+02 y -2E1 ] ] node [ id 1 name "b" x1e5 2 ]'
    text = f"graph [ directed 1 {nodes} edge [ source 0 target 1 weight 1e-05 p 2.5e-3 ] ]"
    g = pp.read_graph(saved(text, "g.gml"))
    assert g.positions == {"a 1e5": (100, -20)}
    assert core_of(g).marks.of_edges == {("a 1e5", "->", "b"): {"weight": "1e-05", "p": "0.0025"}}
    assert core_of(g).marks.of_nodes == {"b": {"x1e5": "2"}}


@pytest.mark.parametrize(
    ("attribute", "name"),
    [
        (r'label="lung\ncancer\l"', "lung cancer"),
        ('label="R&amp;D &alpha;&#233; a&b"', "R&D αé a&b"),
        (r'label="a\\nb"', r"a\nb"),
        (r'label="\G \N"', "study 0"),
        (r'name="a\\b &amp;"', r"a\b &amp;"),
    ],
)
def test_names_in_dot(saved, attribute, name):
    g = pp.read_graph(saved(f"digraph study {{ 0 [{attribute}]; 0 -> 1 }}", "g.dot"))
    assert g.edges == ((name, "->", "1"),)


def test_dot_labels_and_names_come_back(saved, tmp_path):
    text = r'digraph { a [label="R&amp;D\n\\"]; a -> "b&c\\d" [label="\T&lt;"] }'
    g = pp.read_graph(saved(text, "g.dot"))
    pp.write(g, tmp_path / "back.dot")
    for each in (g, pp.read_graph(tmp_path / "back.dot")):
        assert each.nodes == ("a", r"b&c\\d")
        assert core_of(each).marks.of_nodes == {"a": {"label": "R&D\n\\"}}
        assert list(core_of(each).marks.of_edges.values()) == [{"label": "a<"}]
    with pytest.warns(pp.PerpendWarning, match="attributes name"):
        pp.write(pp.graph("1 [name=x]; 1 -> 2"), tmp_path / "back.dot")
    assert pp.read_graph(tmp_path / "back.dot").nodes == ("1", "2")
