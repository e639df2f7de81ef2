"""The tokens of the arrow notation, in their ASCII, Unicode and full-width spellings."""

import re
from typing import NamedTuple

from perpend.errors import PerpendError
from perpend.graphs._names import BARE, LETTER, QUOTED, unquote
from perpend.graphs._places import error_at
from perpend.messages import Text

SPACE = r"(?:[\s;；。]++|[#＃][^\n]*+)*+"

_DASH, _LEFT, _RIGHT = "(?:——|[-－−–—])", "[<＜《]", "[>＞》]"
_SPELLINGS = {
    "circle": r"@-[->@]|<-@|--@",
    "long": r"<?-{2,}+>|<-{2,}+|-{3,}+|<?=+>|<=+|[⇒⇐⇔]",
    "<->": rf"{_LEFT}{_DASH}{_RIGHT}|[↔⟷]",
    "->": rf"{_DASH}{_RIGHT}|[→⟶]",
    "<-": rf"{_LEFT}{_DASH}|[←⟵]",
    "--": r"[-－]{2}|——?|–",
    "hyphenated": rf"-?{BARE}(?:-{BARE})++",
    "bare": rf"-?{BARE}",
    "quoted": QUOTED,
    "{": "[{｛]",
    "}": "[}｝]",
    "[": r"[\[［【]",
    "]": r"[\]］】]",
    ",": "[,，、]",
    "=": "[=＝]",
    "+": r"\+",
    "end": r"\Z",
    "other": "(?s:.)",
}
_KINDS = ["", *_SPELLINGS]
_TOKEN = re.compile(SPACE + "(?:" + "|".join(f"({p})" for p in _SPELLINGS.values()) + ")")
_SIGNED_NUMBER = re.compile(rf"-?[0-9.]+[eE]-[0-9]+(?!{LETTER})")

EDGE_KINDS = ("->", "<-", "<->", "--")
NAME_KINDS = ("bare", "quoted")


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def read_token(source: str, offset: int) -> Token:
    """The first token at or after `offset`. Raises on what is no token."""
    match = _TOKEN.match(source, offset)
    assert match is not None  # The last two spellings match anything.
    group = match.lastindex or 0
    token = Token(_KINDS[group], match[group], *match.span(group))
    if token.kind == "quoted":
        return token._replace(text=unquote(token.text))
    if token.kind == "hyphenated" and _SIGNED_NUMBER.fullmatch(token.text):
        return token._replace(kind="bare")
    if token.kind in ("circle", "long", "hyphenated", "other"):
        raise _refusal(source, token)
    return token


def _refusal(source: str, token: Token) -> PerpendError:
    text = token.text[:60]
    if token.kind == "circle":
        cause = Text("notation.circle", text=text)
    elif token.kind == "hyphenated":
        cause = Text("notation.hyphen", text=text)
    elif token.kind == "long" or text in "-<>－＜＞":
        cause = Text("notation.edge", text=text)
    elif text in '"“＂':
        cause = Text("syntax.open_quote")
    elif source.startswith(("//", "/*"), token.start):
        cause = Text("notation.comment")
    else:
        cause = Text("syntax.character", text=text)
    return error_at(source, token.start, cause)
