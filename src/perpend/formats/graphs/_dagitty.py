"""Files in dagitty's syntax or the arrow notation, and bnlearn's model string."""

from perpend._support.names import show
from perpend.errors import warn
from perpend.graphs import Builder, Graph, core_of, parse_model_string, parse_notation
from perpend.messages import Text

_RESERVED = (
    "graph node "
    # dagitty keeps its nodes in a JavaScript object, which has these members already.
    "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf "
    "__proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__"
)


def read(text: str) -> Builder:
    return parse_notation(text)


def read_model_string(text: str) -> Builder:
    return parse_model_string(text)


def lines(graph: Graph) -> list[str]:
    """The text of the file. Warns if dagitty could not open it."""
    refused = [name for name in _RESERVED.split() if name in core_of(graph).index]
    refused += [name for name in graph.nodes if name.endswith("\\")]
    if refused:
        warn(Text("write.reserved", name=show(refused[0])))
    return [f"{graph}\n"]
