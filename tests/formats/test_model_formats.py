import json
import warnings
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

import perpend as pp
from tests.formats.samples import MODEL, MODELS, NOISY_MAX, UAI, C

with warnings.catch_warnings(action="ignore"):
    import pyagrum
    from pgmpy import readwrite
    from pgmpy.inference import VariableElimination

ODD = pp.random_model(
    pp.example("asia"),
    {node: list("pqrs"[: 2 + len(node) % 3]) for node in pp.example("asia").nodes},
    5,
)


@pytest.mark.parametrize(("name", "text"), MODELS.items(), ids=MODELS)
def test_the_order_of_each_format(saved, name, text):
    assert pp.read_model(saved(text, name)) == MODEL


def test_uai_takes_the_child_from_the_end_of_the_scope(saved):
    model = pp.read_model(saved(UAI.replace("1 0\n", "# a\n1 0\n"), "m.txt"))
    assert (model.parents("2"), model.table("2").tolist()) == (("0", "1"), C.tolist())


def test_noisy_max_and_deterministic_nodes(saved):
    model = pp.read_model(saved(NOISY_MAX, "m.xdsl"))
    by_a, by_b = [[0.5, 0.3, 0.2], [0, 0, 1]], [[0, 0, 1], [0.6, 0.3, 0.1], [0.1, 0.2, 0.7]]
    right = np.zeros((2, 3, 3))
    for a, b, i, j, k in product(range(2), *[range(3)] * 4):
        right[a, b, min(i, j, k)] += by_a[a][i] * by_b[b][j] * [0.05, 0.15, 0.8][k]
    assert model.table("c") == pytest.approx(right)
    assert model.table("d").argmax(axis=2).tolist() == [[0, 1, 1], [0, 0, 1]]


def test_xml_is_in_the_encoding_that_it_declares(saved):
    for encoding, name in (("ISO-8859-1", "ßé"), ("GBK", "地")):
        text = MODELS["m.xdsl"].replace("ISO-8859-1", encoding).replace('"c"', f'"{name}"')
        assert pp.read_model(saved(text.encode(encoding), "m.xdsl")).nodes[2] == name


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("m.xmlbif", "<!ELEMENT", '<!ENTITY e SYSTEM "m.bif"><!ELEMENT', "line 2.*not expanded"),
        ("m.xmlbif", "<VARIABLE>", '<VARIABLE TYPE="decision">', "line 4: a.*influence diagrams"),
        ("m.xmlbif", ".95 .05", ".95", "line 9: c needs 12 entries here, and has 11"),
        ("m.xmlbif", ".95 .05", ".95 x", "line 10: x is not a number"),
        ("m.xmlbif", ".95 .05", ".95 .5", r"line 9: p\(c \| a=f, b=z\) sums to 1.45"),
        ("m.xmlbif", "<GIVEN>b", "<GIVEN>B", "line 9: B is not declared. Did you mean b"),
        ("m.xmlbif", "</NETWORK>", "", "line 11: This is not valid XML: mismatched tag"),
        ("old.xml", "<TABLE>.25", "<DEFAULT/><TABLE>.25", "line 7.*<DEFAULT>"),
        ("m.net", "node c", "continuous node c", "line 4.*c is of the kind continuous"),
        ("m.net", "node c", "utility c", "line 4.*influence diagrams"),
        ("m.net", "net {", "class m { } class n {", "line 1, column 13.*classes"),
        ("m.net", "net {", "class n { instance i : m (a = b; c = d) {", "column 11.*classes"),
        ("m.net", "net {", "class n { net {", "line 1, column 9.*never closed"),
        ("m.net", "(.25 .75)", "(.5 .4)", r"line 5.*p\(a\) sums to 0.9"),
        ("m.net", "(.25 .75)", "(0 0)", r"line 5.*p\(a\) sums to 0,"),
        ("m.net", "(.25 .75)", "(3 -1)", "line 5.*negative"),
        ("m.net", "data = (.25 .75)", 'model_data = (if (1 == 1, "t"))', "line 5.*expression"),
        ("m.net", "(.2 .3 .5);", "(.2 .3 .5)", "line 6.*Expected name = value;"),
        ("m.net", "potential (a)", "potential (b)", "line 6.*b has two CPTs"),
        ("m.net", "net {", "*Vertices 3\n", "Pajek"),
        ("m.xdsl", "cpt", "noisyadder", "line 3: a is of the kind noisyadder"),
        ("m.xdsl", "cpt", "decision", "line 3.*influence diagrams"),
        ("m.xdsl", "</nodes>", "</nodes><dynamic/>", "line 8.*dynamic"),
        ("m.xdsl", '"y"', '"x"', "line 4: The states of b"),
        ("m.uai", "BAYES", "BAYS", "line 1.*BAYES or MARKOV"),
        ("m.uai", "3 0 1 2", "3 0 1 3", "line 5, column 7: Expected a variable from 0 to 2"),
        ("m.uai", "3 0 1 2", "3 0 0 2", "line 5.*0 stands twice"),
        ("m.uai", "12\n", "11\n", "line 8.*Expected 12"),
        ("m.uai", " .3 .5\n", " .3\n", "line 11.*the end of the text"),
        ("m.uai", " .3 .5\n", " .3 .5 1\n", "line 11, column 12.*more numbers"),
        ("m.uai", "2 .25", "2 -.25", "line 10, column 3.*from 0 up"),
        ("m.uai", "2 3 2", "99999 99999 99999", "line 8.*would take.*limit is"),
        ("m.uai", "\n3\n2", "\n3000000000\n2", "line 2.*number of variables"),
    ],
)
def test_broken_and_rare_models(saved, name, old, new, message):
    with pytest.raises(pp.PerpendError, match=message):
        pp.read_model(saved(MODELS.get(name, UAI).replace(old, new), name))


def test_bayes_rows_that_miss_one_are_plain_factors(saved, tmp_path):
    with pytest.warns(pp.PerpendWarning, match="rows of 2 do not sum to 1"):
        model = pp.read_model(saved(UAI.replace(".95 .05", "0 .05"), "m.uai"))
    assert model.graph == pp.graph("0 -> 2 <- 1")
    assert np.exp(pp.infer(model).log_z) == pytest.approx(1 - 0.75 * 0.5 * 0.95)
    assert "fails" in {finding.kind for finding in pp.audit(model, model)}
    pp.write(model, tmp_path / "again.uai")
    assert (tmp_path / "again.uai").read_text().startswith("BAYES")


def test_constants_and_bare_variables_count_in_z(saved):
    model = pp.read_model(saved("MARKOV 2 2 3 2 0 1 0 1 7 2 1 4", "m.uai"))
    assert np.exp(pp.infer(model).log_z) == pytest.approx(7 * 5 * 3)


def test_evidence(saved, perpend):
    for text, meant in (("1 1 2", {"b": "z"}), ("1\n1 1 2", {"b": "z"}), ("0", {}), ("1 0", {})):
        assert pp.read_evidence(saved(text, "e"), MODEL) == meant
    for text, message in (("1 1 3", "a state from 0 to 2"), ("2\n1 0 0\n1 0 1", "several samples")):
        with pytest.raises(pp.PerpendError, match=message):
            pp.read_evidence(saved(text, "e"), MODEL)
    file, evidence = saved(UAI, "m.uai"), saved("2 0 1 1 2", "m.evid")
    out = perpend("infer", file, "--evidence", evidence, "--to", "mar").out
    assert out == "MAR\n3 2 0 1 3 0 0 1 2 0.95 0.05\n"
    out = perpend("infer", file, "--evidence", evidence, "--to", "PR", "--json").out
    assert 10 ** float(json.loads(out)["text"].split()[1]) == pytest.approx(0.375)
    assert "add --evidence" in perpend("infer", file).err


@pytest.mark.parametrize("suffix", [".bif", ".xmlbif", ".net", ".xdsl"])
def test_a_sound_peer_reads_what_is_written(tmp_path, suffix):
    """pyAgrum turns the parents of XDSL round, and pgmpy reads no real NET."""
    pp.write(ODD, file := tmp_path / f"m{suffix}")
    assert pp.read_model(file) == ODD
    with warnings.catch_warnings(action="ignore"):
        if suffix == ".xdsl":
            engine = VariableElimination(readwrite.XDSLReader(str(file)).get_model())
            peer = {n: engine.query([n], {"dysp": "q"}).values for n in ODD.nodes if n != "dysp"}
        else:
            network = pyagrum.loadBN(str(file.rename(str(file).replace("xmlbif", "bifxml"))))
            peer = {
                n: pyagrum.getPosterior(network, target=n, evs={"dysp": "q"}).tolist()
                for n in ODD.nodes
            }
    for node, right in peer.items():
        assert list(pp.infer(ODD, {"dysp": "q"})[node].values()) == pytest.approx(right, abs=1e-6)


def test_uai_is_written_as_its_specification_says(tmp_path):
    """Both peers misread BAYES, so that is held against the sample; MARKOV, against pgmpy."""
    with pytest.warns(pp.PerpendWarning, match="numbered from 0"):
        pp.write(MODEL, file := tmp_path / "m.uai")
    assert "3 0 1 2" in file.read_text()
    assert list(map(float, file.read_text().split()[-12:])) == C.ravel().tolist()
    markov = pp.MarkovNetwork({"0, 1": C[:, :, 0], "2, 1": C[:, :, 1]})
    pp.write(markov, file)
    with warnings.catch_warnings(action="ignore"):
        joint = VariableElimination(readwrite.UAIReader(str(file)).get_model()).query(["var_2"])
    assert list(pp.infer(markov)["2"].values()) == pytest.approx(joint.values / joint.values.sum())


@pytest.mark.parametrize("suffix", [".bif", ".xmlbif", ".net", ".xdsl"])
def test_what_a_format_cannot_hold_is_told(tmp_path, suffix):
    states = {'<a> "&"\n': ["<5", "≥5\\"], "地 震": ["0", "1"], "node": ["a b", "a_b"]}
    a, b, c = states
    model = pp.BayesianNetwork(
        {(c, (a, b)): C[:, :2], (a, ()): [0.1, 0.9], (b, ()): [0.3, 0.7]}, states, latent=c
    )
    with warnings.catch_warnings(record=True, action="always") as said:
        pp.write(model, tmp_path / f"m{suffix}")
    told = " ".join(str(each.message) for each in said)
    assert "changed" in told
    assert "flag latent of node" in told
    assert ("another order" in told) == (suffix == ".xdsl")
    back = pp.read_model(tmp_path / f"m{suffix}")
    assert back.table(next(n for n in back.nodes if back.parents(n))).tolist() == C[:, :2].tolist()


def test_positions_cross_formats_the_right_way_up(saved, tmp_path):
    text = MODELS["m.net"].replace("node c {", "node c { position = (200 -100);")
    model = pp.read_model(saved(text, "m.net"))
    assert model.graph.positions == {"a": (10, -20), "c": (200, 100)}
    for suffix in (".xmlbif", ".net", ".xdsl"):
        pp.write(model, tmp_path / f"again{suffix}")
        a, c = pp.read_graph(tmp_path / f"again{suffix}").positions.values()
        assert (c[0] - a[0], c[1] - a[1]) == (190, 120)


def test_a_refused_write_leaves_the_old_file(saved):
    file = saved("old", "m.net")
    with pytest.raises(pp.PerpendError, match="only Bayesian"):
        pp.write(pp.to_markov(MODEL), file)
    assert [each.read_text() for each in file.parent.iterdir()] == ["old"]
    with pytest.raises(pp.PerpendWarning, match="attributes image"):  # It comes at the last line.
        pp.write(pp.graph("a [image=x]"), file, format="dot")
    assert [each.read_text() for each in file.parent.iterdir()] == ["old"]


@pytest.mark.parametrize("suffix", [".xdsl", ".uai"])
def test_pyagrums_own_order_of_parents_is_pointed_out(tmp_path, suffix):
    pyagrum.saveBN(pp.to_pyagrum(MODEL), str(tmp_path / f"m{suffix}"))
    with pytest.warns(pp.PerpendWarning, match="pyAgrum seems"):
        pp.read_model(tmp_path / f"m{suffix}")


HUGIN_CLASS = """% Saved by Hugin
class Garden
{
    inputs = ();
    outputs = (grass);
    HR_Desc = "class x { }";

    node sky { states = ("sun" "cloud" "rain" "snow"); }
    node grass { states = ("dry" "wet"); }
    node_size = (80 40);

    potential (sky) { data = ( 1 1 1 1 ); }
    potential (grass | sky) { data = (( 90 10 ) ( 0.5 0.5 ) ( 0 1 ) ( 1e308 1e308 )); }
} % class Garden
"""


def test_hugins_class_wrapper_and_rows_of_weights(saved):
    model = pp.read_model(saved(HUGIN_CLASS, "m.net"))
    assert model.table("sky").tolist() == [0.25] * 4
    assert model.table("grass")[:, 1] == pytest.approx([0.1, 0.5, 1, 0.5])
    with pytest.warns(pp.PerpendWarning, match="taken as weights.*in grass"):
        model = pp.read_model(saved(HUGIN_CLASS.replace("90 10", "1 0.25"), "m.net"))
    assert model.table("grass")[0] == pytest.approx([0.8, 0.2])


INFLUENCE_DIAGRAMS = {
    "m.xmlbif": """<BIF VERSION="0.3"><NETWORK>
<VARIABLE TYPE="nature"><NAME>rain</NAME><OUTCOME>t</OUTCOME><OUTCOME>f</OUTCOME></VARIABLE>
<VARIABLE TYPE="decision"><NAME>go</NAME><OUTCOME>t</OUTCOME><OUTCOME>f</OUTCOME></VARIABLE>
<VARIABLE TYPE="decision"><NAME>coat</NAME><OUTCOME>t</OUTCOME><OUTCOME>f</OUTCOME></VARIABLE>
<VARIABLE TYPE="utility"><NAME>joy</NAME></VARIABLE>
<DEFINITION><FOR>rain</FOR><TABLE>.3 .7</TABLE></DEFINITION>
<DEFINITION><FOR>coat</FOR><GIVEN>rain</GIVEN></DEFINITION>
<DEFINITION><FOR>joy</FOR><GIVEN>go</GIVEN><GIVEN>coat</GIVEN><TABLE>5 -2 0 1</TABLE></DEFINITION>
</NETWORK></BIF>""",
    "m.net": """net { }
node rain { states = ("t" "f"); }
decision go { states = ("t" "f"); }
discrete decision coat { states = ("t" "f"); }
utility joy { }
potential (rain) { data = (.3 .7); }
potential (coat | rain) { }
potential (joy | go coat) { data = ((5 -2) (0 1)); }""",
    "m.xdsl": """<smile version="1.0" id="n"><nodes>
<cpt id="rain"><state id="t"/><state id="f"/><probabilities>.3 .7</probabilities></cpt>
<decision id="go"><state id="t"/><state id="f"/></decision>
<decision id="coat"><state id="t"/><state id="f"/><parents>rain</parents></decision>
<utility id="joy"><parents>go coat</parents><utilities>5 -2 0 1</utilities></utility>
</nodes></smile>""",
}


@pytest.mark.parametrize("name", INFLUENCE_DIAGRAMS)
def test_an_influence_diagram_gives_its_graph_and_no_model(saved, perpend, name):
    file = saved(INFLUENCE_DIAGRAMS[name], name)
    assert pp.read_graph(file) == pp.graph("rain -> coat -> joy <- go")
    assert "are d-separated" in perpend("check", file, "rain", "go").out
    code, out, err = perpend("info", file)
    assert (code, "coat → joy" in out, "at fault" in err) == (0, True, False)
    with pytest.raises(pp.PerpendError, match=r"Only the graph.*line 3.*go is a decision node"):
        pp.read_model(file)
    code, _, err = perpend("infer", file)
    assert (code, "influence diagram" in err) == (2, True)


def test_continuous_nodes_give_their_graph_too(saved):
    text = MODELS["m.net"].replace("node c", "continuous node c")
    assert pp.read_graph(saved(text, "m.net")) == MODEL.graph


ODD_NAMES = pp.BayesianNetwork(
    {
        "地震": [0.1, 0.9],
        "卡车": [0.2, 0.3, 0.5],
        "x": [0.5, 0.5],
        ('wind "speed" & 5%', ("地震", "卡车")): C,
    },
    {"地震": ["是", "否"], "卡车": ["<5", "5 +", 'a"b'], 'wind "speed" & 5%': ["晃动", "x=y&z"]},
)


@pytest.mark.parametrize("suffix", [".net", ".xdsl"])
def test_names_that_had_to_be_changed_come_back(tmp_path, suffix):
    with pytest.warns(pp.PerpendWarning, match="restores them"):
        pp.write(ODD_NAMES, file := tmp_path / f"m{suffix}")
    assert pp.read_model(file) == ODD_NAMES
    assert pp.read_graph(file).nodes == ODD_NAMES.nodes
    assert not pp.read_graph(file).positions
    theirs = pyagrum.loadBN(str(file))
    assert (theirs.size(), theirs.cpt(1).tolist()) == (4, pytest.approx([0.2, 0.3, 0.5]))


def test_a_note_gives_way_to_an_edit_in_another_program(saved):
    node = 'node {0} {{ states = ("{1}" "b"); perpend_name = "x=q"; perpend_outcomes = "a=b"; }}'
    potential = "potential ({0}) {{ data = (.5 .5); }}"
    for words, names in (("x", "q"), ("y", "y"), ("xq", "xq")):
        text = "".join((node + potential).format(word, "a") for word in words)
        assert pp.read_model(saved(text, "m.net")).states == dict.fromkeys(names, ("a", "b"))


def test_xdsl_has_what_genies_schema_requires(tmp_path):
    pp.write(pp.example_model("asia"), file := tmp_path / "m.xdsl")
    icons = ElementTree.fromstring(file.read_bytes()).findall("extensions/genie/node")
    for icon in icons:
        assert [(part.tag, sorted(part.attrib)) for part in icon] == [
            ("name", []),
            ("interior", ["color"]),
            ("outline", ["color"]),
            ("font", ["color", "name", "size"]),
            ("position", []),
        ]
    boxes = {tuple(map(int, icon.find("position").text.split())) for icon in icons}
    assert (len(boxes), {len(box) for box in boxes}, min(map(min, boxes)) >= 0) == (8, {4}, True)
    with pytest.warns(pp.PerpendWarning, match="two states a node.*: a"):
        pp.write(pp.BayesianNetwork({"a": [1]}, {"a": ["only"]}), file)


@pytest.mark.parametrize(
    ("node", "state", "odd"),
    [("lung cancer", "y", '"lung cancer"'), ("a", "(0,5]", r"\(0,5\]"), ("a-b", "y", "a-b")],
)
def test_bif_warns_of_names_that_other_programs_misread(tmp_path, node, state, odd):
    model = pp.BayesianNetwork({node: {state: 0.3, "no": 0.7}})
    with pytest.warns(pp.PerpendWarning, match=f"bnlearn, pgmpy.*{odd}"):
        pp.write(model, tmp_path / "m.bif")
    assert pp.read_model(tmp_path / "m.bif") == model


def test_bif_without_a_warning_opens_in_pgmpy(tmp_path):
    model = pp.BayesianNetwork({"地震": {"是": 0.3, "<5": 0.2, ">=7.5": 0.5}})
    pp.write(model, file := tmp_path / "m.bif")
    with warnings.catch_warnings(action="ignore"):
        theirs = readwrite.BIFReader(string=file.read_text(encoding="utf-8")).get_model()
    assert pp.model(theirs) == model
