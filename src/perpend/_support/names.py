"""How the names of nodes and columns are spelled: bare or quoted, in lists, and when misspelt."""

import re
import unicodedata
from collections.abc import Collection
from numbers import Integral

from perpend.errors import PerpendError
from perpend.messages import Listing, Quoted, Text, printable

LETTER = (
    r"[^\x00-\x2d/:-@\[-^`{-\xa0\xad\s"  # ASCII but for letters, digits, "_" and "."
    r"\u200b\u200e-\u2031\u2035-\u206f\ufeff"  # dashes, quotes and invisible marks
    r"\u2190-\u22ff\u27c0-\u27ff\u2900-\u2aff"  # arrows and operators
    r"\u2500-\u257f\u25b6-\u25c5\u2794-\u27bf\u2b00-\u2b11\u2b60-\u2bb9"  # drawn arrows
    r"\uffe9-\uffec\U0001f800-\U0001f8ff"
    r"\u3000-\u3004\u3008-\u3020"  # Chinese punctuation
    r"\uff01-\uff0f\uff1a-\uff20\uff3b-\uff3e\uff5b-\uff65]"  # full-width punctuation
)
"""A character of a bare name: a letter of any script, with its accents, primes and subscripts."""

BARE = rf"{LETTER}++(?:'++{LETTER}*+)*+"
QUOTED = r'"(?:[^"\\\n]++|\\"|\\\n++|\\)*+"|“[^“”\n]*+”|＂[^＂\n]*+＂'

_IS_BARE = re.compile(BARE).fullmatch


def unquote(token: str) -> str:
    """What a QUOTED token holds. As in dagitty, only `\\"` and a line's last `\\` are escapes."""
    if token[0] != '"':
        return token[1:-1]
    return re.sub(r'\\(?:(")|\n+)', r"\1", token[1:-1])


def quote(text: str) -> str:
    """The text in double quotes, as dagitty writes it."""
    return '"' + text.replace('"', '\\"') + '"'


def show(name: str) -> str:
    """The name as a user would type it, safe to print."""
    shown = printable(name if _IS_BARE(name) else quote(name))
    return shown if shown == name else Quoted.of(name, shown)


def folded(name: str) -> str:
    """The name without its differences of case and of Unicode form."""
    return unicodedata.normalize("NFKC", name).casefold()


def name_of(node: object) -> str:
    """The name of a node of another library: its `str`, with numpy's scalars as Python's."""
    return str(_with_python_scalars(node))


def _with_python_scalars(node: object) -> object:
    if type(node) is tuple:
        return tuple(map(_with_python_scalars, node))
    if type(node).__module__ != "numpy":
        return node
    if isinstance(node, Integral):
        return int(node)
    return str(node) if isinstance(node, str) else node


def is_integer(value: object) -> bool:
    """Whether it is an integer of Python or numpy, and not a bool."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def node_name(node: object) -> str:
    """The name by which a graph knows a node that is given as a string, an integer or a tuple."""
    if isinstance(node, str):
        return node
    if is_integer(node) or isinstance(node, tuple):
        return name_of(node)
    raise not_a_name(node)


def not_a_name(value: object) -> PerpendError:
    """The error for a value that stands where a name must."""
    key = "name.number" if type(value) is int else "name.type"
    return PerpendError(Text(key, value=repr(value)[:60]))


def listing(names: Collection[str], most: int = 30) -> Listing:
    """The names with commas between them; those after the first `most` are only counted."""
    return Listing(map(show, names), len(names), most)


def in_braces(names: Collection[str], most: int = 30) -> Text:
    """A `listing` in the braces of a set."""
    return Text("list.set", items=Listing(map(show, names), len(names), most, "list.in_set"))


def subject(names: Collection[str]) -> object:
    """One name, or a set of names in braces."""
    return listing(names) if len(names) == 1 else in_braces(names)


def near_names(name: str, known: Collection[str]) -> list[str]:
    """Up to three of the `known` names that `name` may be a misspelling of."""
    from difflib import get_close_matches

    wanted = folded(name[:100])
    originals = {folded(other): other for other in known}
    if wanted in originals:
        return [originals[wanted]]
    candidates: Collection[str] = originals
    if len(originals) > 5_000:  # difflib is slow, so it sees only those that start or end alike.
        half = max(1, len(wanted) // 2)
        starts = [other for other in originals if other.startswith(wanted[:half])]
        ends = [other for other in originals if other.endswith(wanted[-half:])]
        candidates = dict.fromkeys(starts[:2_500] + ends[:2_500])
    # One wrong character is half of a typical Chinese name.
    near = get_close_matches(wanted, candidates, 3, 0.6 if wanted.isascii() else 0.5)
    if not near and len(wanted) > 1:
        near = [other for other in candidates if wanted in other][:3]
    return [originals[other] for other in near]


def suggestion(name: str, known: Collection[str]) -> Text:
    """The sentence that follows "there is no such name"."""
    if near := near_names(name, known):
        return Text("name.near", names=Listing(map(show, near), len(near), joint="list.or"))
    return Text("name.known", names=listing(known, 12))
