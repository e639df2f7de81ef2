"""A Bayesian network as GeNIe's XDSL.

Every node is written with a full CPT, since pgmpy and pyAgrum know no other kind. GeNIe's schema
wants parents before their children, and for each node of the extensions a name, an interior, an
outline, a font and a position, in that order.
"""

from collections import Counter
from collections.abc import Iterator
from xml.sax.saxutils import escape

from perpend._support.names import listing
from perpend.errors import warn
from perpend.formats._changes import Renamer, identifier, in_pixels, label_of, report_left_out
from perpend.formats._xml import xml_text
from perpend.formats.models._declared import written
from perpend.formats.models._original_names import notes_on
from perpend.graphs import core_of
from perpend.messages import Text
from perpend.models import BayesianNetwork, factors_of

DEFAULT_BOX_NOTE = "perpend_default_box"
"""The property with the box made up for a node without a position, which the reader passes over."""

_WIDTH, _HEIGHT = 72, 36
_STYLE = """\
    <interior color="e5f6f7" />
    <outline color="000080" />
    <font color="000000" name="Arial" size="8" />
"""


def lines(model: BayesianNetwork) -> Iterator[str]:
    """The text of the file, in pieces."""
    renamer = Renamer()
    words = renamer.spelt(model.nodes, identifier)
    states = [renamer.spelt(own, identifier) for own in model.states.values()]
    renamer.report(restorable=True)
    report_left_out(model.graph, "positions", "label")
    if constants := [name for name, own in model.states.items() if len(own) == 1]:
        warn(Text("xdsl.one_state", names=listing(constants, 12)))
    order, cpts = _parents_first(model), factors_of(model)
    own_boxes, default_boxes = _boxes(model, order)

    yield '<?xml version="1.0" encoding="UTF-8"?>\n<smile version="1.0" id="unknown">\n<nodes>\n'
    for node in order:
        name = model.nodes[node]
        yield f'  <cpt id="{words[node]}">\n'
        yield from (f'    <state id="{state}" />\n' for state in states[node])
        if parents := cpts.scope(node)[:-1]:
            yield f"    <parents>{' '.join(words[parent] for parent in parents)}</parents>\n"
        yield f"    <probabilities>{written(cpts.array(node))}</probabilities>\n"
        notes = dict(notes_on(name, words[node], model.states[name], states[node]))
        if name in default_boxes:
            notes[DEFAULT_BOX_NOTE] = default_boxes[name]
        for key, note in notes.items():
            yield f'    <property id="{key}">{escape(note)}</property>\n'
        yield "  </cpt>\n"
    yield '</nodes>\n<extensions>\n<genie version="1.0" app="Perpend" name="unknown">\n'
    for node in order:
        name = model.nodes[node]
        yield f'  <node id="{words[node]}">\n'
        yield f"    <name>{escape(xml_text(label_of(model.graph, name)))}</name>\n{_STYLE}"
        yield f"    <position>{own_boxes.get(name) or default_boxes[name]}</position>\n  </node>\n"
    yield "</genie>\n</extensions>\n</smile>\n"


def _parents_first(model: BayesianNetwork) -> list[int]:
    """The nodes in their own order if that is topological, and else in another, with a warning."""
    cpts = factors_of(model)
    if (cpts.scopes <= cpts.owners).all():
        return list(range(len(cpts)))
    warn(Text("write.reordered"))
    order: list[int] = core_of(model.graph).order.tolist()
    return order


def _boxes(model: BayesianNetwork, order: list[int]) -> tuple[dict[str, str], dict[str, str]]:
    """The boxes of the nodes that have a position, and of the others, as text.

    The former are moved clear of negative coordinates. The latter go below them, in a row for each
    generation.
    """
    centres = in_pixels(model.graph)
    left = min((x for x, _ in centres.values()), default=0)
    top = min((y for _, y in centres.values()), default=0)
    x_shift = _WIDTH - left if left < 0 else 0
    y_shift = _HEIGHT - top if top < 0 else 0
    own = {name: _box(x + x_shift, y + y_shift) for name, (x, y) in centres.items()}

    bottom = max((y + y_shift for _, y in centres.values()), default=0)
    generations: dict[int, int] = {}
    row_lengths: Counter[int] = Counter()
    default = {}
    for node in order:
        parents = factors_of(model).scope(node)[:-1]
        row = generations[node] = 1 + max((generations[parent] for parent in parents), default=0)
        if model.nodes[node] not in own:
            row_lengths[row] += 1
            x, y = (2 * row_lengths[row] - 1) * _WIDTH, bottom + 2 * row * _HEIGHT
            default[model.nodes[node]] = _box(x, y)
    return own, default


def _box(x: int, y: int) -> str:
    return f"{x - _WIDTH // 2} {y - _HEIGHT // 2} {x + _WIDTH // 2} {y + _HEIGHT // 2}"
