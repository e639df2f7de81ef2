"""The formats of graphs and models, and how a file's is told. Each is imported when it is used."""

import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from perpend._support.arguments import one_of
from perpend.errors import PerpendError
from perpend.formats.models._bif import looks_like_bif
from perpend.messages import Text


class Format(NamedTuple):
    title: str
    holds: str
    """A "graph", a Bayesian "network", any "model", or an "answer" of inference."""
    suffixes: str
    reader: str | None
    """From text to a value whose `build()` is the graph, and whose `model()` is any model."""
    writer: str | None
    """From what the format holds to pieces of text."""

    def read(self, text: str) -> Any:
        return _function(str(self.reader))(text)

    def pieces(self, value: object) -> Iterable[str]:
        pieces: Iterable[str] = _function(str(self.writer))(value)
        return pieces


FORMATS = {
    "dagitty": Format(
        "dagitty", "graph", ".txt .dag .dagitty", "graphs._dagitty.read", "graphs._dagitty.lines"
    ),
    "dot": Format("DOT", "graph", ".dot .gv", "graphs._dot.read", "graphs._dot.lines"),
    "gml": Format("GML", "graph", ".gml", "graphs._gml.read", "graphs._gml.lines"),
    "graphml": Format(
        "GraphML", "graph", ".graphml", "graphs._graphml.read", "graphs._graphml.lines"
    ),
    "tetrad": Format("Tetrad", "graph", ".tetrad", "graphs._tetrad.read", "graphs._tetrad.lines"),
    "csv": Format("CSV", "graph", ".csv", "graphs._edge_list.read", "graphs._edge_list.lines"),
    "tsv": Format(
        "TSV", "graph", ".tsv", "graphs._edge_list.read", "graphs._edge_list.tabbed_lines"
    ),
    "edges": Format("CSV", "graph", "", "graphs._edge_list.read_edges", None),
    "matrix": Format("CSV", "graph", "", "graphs._matrix.read", None),
    "bnlearn": Format("bnlearn", "graph", "", "graphs._dagitty.read_model_string", None),
    "bif": Format("BIF", "network", ".bif", "models._bif.Bif", "models._bif_writer.lines"),
    "xmlbif": Format(
        "XMLBIF", "network", ".xmlbif .xbif .bifxml", "models._xmlbif.read", "models._xmlbif.lines"
    ),
    "net": Format("Hugin NET", "network", ".net", "models._net.read", "models._net.lines"),
    "xdsl": Format("XDSL", "network", ".xdsl", "models._xdsl.read", "models._xdsl.lines"),
    "uai": Format("UAI", "model", ".uai", "models._uai.Uai", "models._uai.lines"),
    "mar": Format("MAR", "answer", ".mar", None, "models._uai_task.marginal_lines"),
    "pr": Format("PR", "answer", ".pr", None, "models._uai_task.partition_lines"),
}
_BY_SUFFIX = {suffix: kind for kind in FORMATS.values() for suffix in kind.suffixes.split()}
_FOREIGN = ".json .jsonl .xlsx .xls .parquet .pkl .rds .rda .gexf .dne .dsl .dsc .evid .mar .pr"
"""Some of these would pass for arrow notation, and come out as lone nodes or wrong edges."""

_COMMENTS = r"(?:\s++|//[^\n]*+|#[^\n]*+|/\*(?s:.*?)\*/)*+"
_OPENINGS = {
    "tetrad": r"(?:[^\n>]*+\n){0,5}?\s*+(?i:Graph Nodes:)",
    "gml": rf"{_COMMENTS}(?:(?:Creator|Version)\b[^\n]*+\s*+)*+graph\s*+\[\s*+"
    r'(?:(?:node|edge)\s*+\[|(?:directed|multigraph|hierarchic|name|label|id|comment)\s++[\d"])',
    "net": r"(?:\s++|%[^\n]*+)*+net\s*+\{(?:\s++|%[^\n]*+)*+(?:\w++\s*+=|\}\s*+node\b)",
    "uai": r"\s*+(?i:BAYES|MARKOV)\s++\d++\s++\d",
    "dot": rf"{_COMMENTS}(?i:(?:strict\s++)?(?:di)?graph)\b[^{{\n;>]*+\s*+\{{",
}
# dagitty has DOT's headers too. It is told by its own arrows and its flags without values, and
# under the header that it writes itself, by the lack of all that only DOT has.
_STRINGS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|=\s*+<(?:[^<>]++|<[^<>]*+>)*+>?')
_ONLY_DAGITTY = re.compile(r"<-|[←→↔—]|[\[,]\s*+\w++\s*+[\],]")
_ONLY_DOT = re.compile(r"\b(?i:digraph|strict|subgraph|(?:node|edge)\s*+\[|dir\s*+=|invis)|//|/\*")
_XML_ROOT = re.compile(r"<(?:[\w.-]++:)?([A-Za-z][\w.-]*+)|<!--(?s:.*?)(?:-->|\Z)")
_XML_ROOTS = {"bif": "xmlbif", "smile": "xdsl", "graphml": "graphml"}


def _function(name: str) -> Any:
    module, _, function = name.rpartition(".")
    return getattr(import_module(f"{__package__}.{module}"), function)


def suffix_of(file: Path) -> str:
    """In lower case, and the one before any .gz."""
    return Path(file.name.lower().removesuffix(".gz")).suffix


def _named(name: object, choices: Iterable[str]) -> Format:
    word = name.lower() if isinstance(name, str) else name
    one_of(word, tuple(choices))
    return FORMATS[str(word)]


def told_format(suffix: str, name: str | None) -> Format | None:
    """The format to read, unless only the text can tell it."""
    if name is not None:
        return _named(name, (key for key, kind in FORMATS.items() if kind.reader))
    if suffix and suffix in _FOREIGN.split():
        choices = ", ".join(key for key, kind in FORMATS.items() if kind.reader)
        raise PerpendError(Text("file.format", suffix=suffix, choices=choices))
    return None if suffix == ".txt" else _BY_SUFFIX.get(suffix)


def opening_format(text: str) -> Format:
    if re.match(r"\s*+<[?!A-Za-z]", text):
        root = next((found[1] for found in _XML_ROOT.finditer(text) if found[1]), "")
        if root.lower() not in _XML_ROOTS:
            raise PerpendError(Text("xml.unknown", root=root[:60]))
        return FORMATS[_XML_ROOTS[root.lower()]]
    if looks_like_bif(text):
        return FORMATS["bif"]
    name = next((key for key, rule in _OPENINGS.items() if re.match(rule, text)), "dagitty")
    if name == "dot":
        bare = _STRINGS.sub('""', text)
        name = "dot" if _ONLY_DOT.search(bare) and not _ONLY_DAGITTY.search(bare) else "dagitty"
    return FORMATS[name]


def format_to_write(suffix: str, name: str | None, holds: str) -> Format:
    """`holds` is what the value is. It may go to a format that holds less, or be refused by one."""
    fitting = {
        key: kind
        for key, kind in FORMATS.items()
        if kind.writer and (kind.holds == "answer") == (holds == "answer")
    }
    if name is not None:
        return _named(name, fitting)
    if suffix == ".xml" and holds != "answer":
        return FORMATS["graphml" if holds == "graph" else "xmlbif"]
    if _BY_SUFFIX.get(suffix) not in fitting.values():
        choices = ", ".join(kind.suffixes.split()[0] for kind in fitting.values())
        choices += ", .xml" * (holds != "answer")
        raise PerpendError(Text("write.suffix", choices=choices))
    return _BY_SUFFIX[suffix]
