"""A Bayesian network in Hugin's NET language, within what bnlearn and pyAgrum can read of it."""

from collections.abc import Iterator

from perpend._support.arrays import Floats
from perpend.formats._changes import Renamer, identifier, in_pixels, label_of, report_left_out
from perpend.formats.models._declared import written
from perpend.formats.models._original_names import notes_on
from perpend.messages import printable
from perpend.models import BayesianNetwork, factors_of

_KEYWORDS = "net node potential class continuous discrete decision utility function instance data"


def lines(model: BayesianNetwork) -> Iterator[str]:
    """The text of the file, in pieces."""
    renamer = Renamer()
    words = renamer.spelt(model.nodes, _identifier)
    states = [renamer.spelt(own, _string, _as_pyagrum_reads) for own in model.states.values()]
    renamer.report(restorable=True)
    positions, cpts = in_pixels(model.graph), factors_of(model)
    report_left_out(model.graph, "positions", "label")

    yield "net\n{\n  node_size = (80 40);\n}\n"
    for name, word, state_words in zip(model.nodes, words, states, strict=True):
        yield f"node {word}\n{{\n  label = {_quoted(_string(label_of(model.graph, name)))};\n"
        if name in positions:
            x, y = positions[name]
            yield f"  position = ({x} {-y});\n"
        yield f"  states = ({' '.join(map(_quoted, state_words))});\n"
        for key, note in notes_on(name, word, model.states[name], state_words):
            yield f'  {key} = "{note}";\n'
        yield "}\n"
    for node, word in enumerate(words):
        parents = " ".join(words[parent] for parent in cpts.scope(node)[:-1])
        head = f"{word} | {parents}" if parents else word
        yield f"potential ( {head} )\n{{\n  data = {_nested(cpts.array(node))};\n}}\n"


def _identifier(name: str) -> str:
    word = identifier(name, "A-Za-z0-9_")
    return f"{word}_" if word in _KEYWORDS.split() else word


def _string(text: str) -> str:
    """pyAgrum knows no escape for a quote."""
    return printable(text).replace('"', "'")


def _as_pyagrum_reads(state: str) -> str:
    """pyAgrum makes a question mark of each byte beyond ASCII, and refuses two equal states."""
    return state.encode("utf-8", "replace").decode("ascii", "replace").replace("\ufffd", "?")


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\") + '"'


def _nested(cpt: Floats) -> str:
    if cpt.ndim == 1:
        return f"({written(cpt)})"
    return "(" + "\n    ".join(map(_nested, cpt)) + ")"
