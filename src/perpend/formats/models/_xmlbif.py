"""XMLBIF. In version 0.3 the child changes fastest in a CPT, and in 0.2 slowest."""

import re
from collections.abc import Iterator
from functools import partial
from xml.sax.saxutils import escape

from perpend._support.arrays import Floats
from perpend.formats._changes import renamed_with_states, report_left_out
from perpend.formats._xml import Element, parse_xml, xml_text
from perpend.formats.models._declared import Declared, numbers_at, written
from perpend.messages import Text
from perpend.models import BayesianNetwork, States, factors_of

_CHANCE_KINDS = "nature", "discrete", "chance"
_POSITION = re.compile(r"position\s*=\s*\(([^,]+),([^)]+)\)")


def read(text: str) -> Declared:
    """The declarations in an XMLBIF file."""
    network, found = parse_xml(text, "bif").one("network"), Declared()
    for variable in network.all("variable"):
        name = variable.one("name").text
        if (kind := _other_kind(variable)) is None:
            states = [state.text for state in variable.all("outcome", "value")]
            found.variable(name, states, variable.error)
        else:
            found.other_node(name, kind, variable.error)
        for each in variable.all("property"):
            if place := _POSITION.match(each.text):
                found.position(name, place[1], place[2])
    for family in network.all("definition", "probability"):
        parents = [given.text for given in family.all("given")]
        found.family(family.one("for").text, parents, partial(_cpt, family), family.error)
    return found


def _other_kind(variable: Element) -> str | None:
    """The variable's type, as an attribute or an element, unless it is a discrete chance node."""
    kinds = [value for key, value in variable.attributes.items() if key.lower() == "type"]
    kinds += [element.text for element in variable.all("type")]
    return next((kind for kind in map(str.lower, kinds) if kind not in _CHANCE_KINDS), None)


def _cpt(family: Element, states: list[States]) -> Floats:
    for part in family.all("entry", "default"):
        raise part.error(Text("file.unsupported", what=f"<{part.tag.upper()}>"))
    element = family.one("table")
    numbers, width = numbers_at(element.text, element.error), len(states[-1])
    if family.tag == "probability" and numbers.size % width == 0:  # Version 0.2.
        return numbers.reshape(width, -1).T
    return numbers


def lines(model: BayesianNetwork) -> Iterator[str]:
    """A network as XMLBIF 0.3, in pieces."""
    names, states = renamed_with_states(model, xml_text)
    names, places, factors = list(map(escape, names)), model.graph.positions, factors_of(model)
    report_left_out(model.graph, "positions")
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<BIF VERSION="0.3">\n<NETWORK>\n'
    yield "<NAME>unknown</NAME>\n"
    for node, name, own in zip(model.nodes, names, states, strict=True):
        yield f'<VARIABLE TYPE="nature">\n  <NAME>{name}</NAME>\n'
        yield from (f"  <OUTCOME>{escape(state)}</OUTCOME>\n" for state in own)
        if node in places:
            yield f"  <PROPERTY>position = {places[node]}</PROPERTY>\n"
        yield "</VARIABLE>\n"
    for place, name in enumerate(names):
        yield f"<DEFINITION>\n  <FOR>{name}</FOR>\n"
        yield from (f"  <GIVEN>{names[parent]}</GIVEN>\n" for parent in factors.scope(place)[:-1])
        yield f"  <TABLE>{written(factors.array(place))}</TABLE>\n</DEFINITION>\n"
    yield "</NETWORK>\n</BIF>\n"
