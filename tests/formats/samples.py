"""One small file of each format, written from its specification. All hold the same network."""

import numpy as np

import perpend as pp

GRAPH = pp.graph("a -> c <- b")
C = np.array([[[0.1, 0.9], [0.2, 0.8], [0.3, 0.7]], [[0.4, 0.6], [0.5, 0.5], [0.95, 0.05]]])
MODEL = pp.BayesianNetwork(
    {"a": [0.25, 0.75], "b": [0.2, 0.3, 0.5], "c | a, b": C},
    {"a": ["t", "f"], "b": ["x", "y", "z"], "c": ["t", "f"]},
)

GRAPHS = {
    "g.dag": "dag {\na -> c\nb -> c\n}\n",
    "legacy.txt": "a 1 @0,1\nb 1\nc 1\n\na c @1,2\nb c\n",
    "matrix.dag": "a 1\nb 1\nc 1\n\n0 0 1\n0 0 1\n0 0 0\n",
    "bnlearn.txt": "[a][b][c|a:b]\n",
    "g.dot": '/* } */ strict digraph G {\n node [shape=box];\n {a b} -> "c" [weight=2]; // x\n}\n',
    "g.gml": 'graph [\n directed 1\n node [ id 7 label "a" ]\n node [ id 1 label "b" ]\n'
    ' node [ id 2 label "c" ]\n edge [ source 7 target 2 ]\n edge [ source 1 target 2 ]\n]\n',
    "g.graphml": '<?xml version="1.0"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    '<graph edgedefault="directed">\n<node id="a"/><node id="b"/><node id="c"/>\n'
    '<edge source="a" target="c"/>\n<edge source="b" target="c"/>\n</graph>\n</graphml>\n',
    "g.tetrad": "Graph Nodes:\na;b;c\n\nGraph Edges:\n1. a --> c\n2. c <-- b\n",
    "edges.csv": "from,to\na,c\nb,c\n",
    "matrix.csv": ",a,b,c\na,0,0,1\nb,0,0,1\nc,0,0,0\n",
}

_VARIABLES = "".join(
    f"<VARIABLE><NAME>{name}</NAME>{''.join(f'<OUTCOME>{s}</OUTCOME>' for s in own)}</VARIABLE>\n"
    for name, own in MODEL.states.items()
)
_XMLBIF = f"""<?xml version="1.0"?>
<!DOCTYPE BIF [ <!ELEMENT BIF ( NETWORK )*> ]>
<BIF VERSION="0.3"><NETWORK><NAME>n</NAME>
{_VARIABLES}<DEFINITION><FOR>a</FOR><TABLE>.25 .75</TABLE></DEFINITION>
<DEFINITION><FOR>b</FOR><TABLE>.2 .3 .5</TABLE></DEFINITION>
<DEFINITION><FOR>c</FOR><GIVEN>a</GIVEN><GIVEN>b</GIVEN>
<TABLE>.1 .9 .2 .8 .3 .7 .4 .6 .5 .5 .95 .05</TABLE></DEFINITION>
</NETWORK></BIF>
"""
MODELS = {
    "m.bif": """network n { }
variable a { type discrete [ 2 ] { t, f }; }
variable b { type discrete [ 3 ] { x, y, z }; }
variable c { type discrete [ 2 ] { t, f }; }
probability ( a ) { table .25, .75; }
probability ( b ) { table .2, .3, .5; }
probability ( c | a, b ) { (f, z) .95, .05; (t, x) .1, .9; (t, y) .2, .8; (t, z) .3, .7;
  (f, x) .4, .6; default .5, .5; }
""",
    "m.xmlbif": _XMLBIF,
    "old.xml": _XMLBIF.replace("xml version", "XML VERSION")
    .replace("DEFINITION", "PROBABILITY")
    .replace("OUTCOME", "VALUE")
    .replace(".1 .9 .2 .8 .3 .7 .4 .6 .5 .5 .95 .05", ".1 .2 .3 .4 .5 .95 .9 .8 .7 .6 .5 .05"),
    "m.net": """net { HR_Desc = "50% of } ; \\" it"; }
node a { states = ("t" "f"); position = (10 20); }
discrete node b { label = ""; states = ("x" "y" "z"); state_values = (1 2 3); }
node c { states = ("t" "f"); }
potential (a) { data = (.25 .75); experience = 12; }
potential ( b | ) { data = (.2 .3 .5); }
potential (c | a b) { data
  = (((.1 .9) (.2 .8) (.3 .7))  % a=1; "
     ((.4 .6) (.5 .5) (.95 .05))); }
""",
    "m.xdsl": """<?xml version="1.0" encoding="ISO-8859-1"?>
<smile version="1.0" id="n"><nodes>
<cpt id="a"><state id="t"/><state id="f"/><probabilities>.25 .75</probabilities></cpt>
<cpt id="b"><state id="x"/><state id="y"/><state id="z"/>
<probabilities>.2 .3 .5</probabilities></cpt>
<cpt id="c"><state id="t"/><state id="f"/><parents>a b</parents>
<probabilities>.1 .9 .2 .8 .3 .7 .4 .6 .5 .5 .95 .05</probabilities></cpt>
</nodes></smile>
""",
}
UAI = """BAYES
3
2 3 2
3
3 0 1 2
1 0
1 1
12
.1 .9 .2 .8 .3 .7 .4 .6 .5 .5 .95 .05
2 .25 .75
3 .2 .3 .5
"""
NOISY_MAX = MODELS["m.xdsl"].split('<cpt id="c">')[0] + (
    '<noisymax id="c"><state id="high"/><state id="low"/><state id="off"/><parents>a b</parents>\n'
    "<strengths>0 1 1 2 0</strengths>\n"
    "<parameters>.5 .3 .2 0 0 1 .6 .3 .1 .1 .2 .7 0 0 1 .05 .15 .8</parameters></noisymax>\n"
    '<deterministic id="d"><state id="p"/><state id="q"/><parents>a b</parents>\n'
    "<resultingstates>p q q p p q</resultingstates></deterministic></nodes></smile>"
)
