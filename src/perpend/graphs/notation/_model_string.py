"""bnlearn's model string, `[A][B][C|A:B]`, also as R prints it."""

import re

from perpend._support.names import show, suggestion
from perpend._support.text_positions import error_at
from perpend.graphs._builder import Builder
from perpend.messages import Text

_PRINTED = re.compile(r"""\s*+(?:\[1\]\s++(?=")|)(["']?)(?=\[)""")
_FAMILY = re.compile(r"\s*+\[([^\[\]|]*+)(?:\|([^\[\]|]*+))?\]")


def is_model_string(text: str) -> bool:
    """Whether the text opens with `[`, or is one string in quotes that does."""
    opening = _PRINTED.match(text)
    if opening is None:
        return False
    return not opening[1] or bool(re.fullmatch(r'[^"]*+"[^"]*+"\s*+|\s*+\'.*', text))


def parse_model_string(text: str) -> Builder:
    """Read the families, each a node in brackets with its parents after a bar."""
    opening = _PRINTED.match(text)
    place, closing = (opening.end(), opening[1]) if opening else (0, "")
    builder, families = Builder(), dict[str, re.Match[str]]()
    while found := _FAMILY.match(text, place):
        name, place = found[1].strip(), found.end()
        if not name or name in families:
            cause = Text("declared.twice", name=show(name)) if name else Text("name.empty")
            raise error_at(text, found.start(1), cause)
        families[name] = found
        builder.node(name)
    if (rest := text[place:].strip()) != closing:
        cause = Text("syntax.expected", what="[A|B:C]", found=rest[:20] or Text("syntax.the_end"))
        raise error_at(text, text.index(rest, place), cause)
    for name, found in families.items():
        if found[2] is None:
            continue
        for parent in map(str.strip, found[2].split(":")):
            if parent not in families:
                cause = Text("declared.not", name=show(parent), hint=suggestion(parent, families))
                raise error_at(text, found.start(2), cause)
            builder.edges([(parent, "->", name)])
    return builder
