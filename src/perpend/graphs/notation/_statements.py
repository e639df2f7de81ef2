"""Independence statements as people write them: `A, B ⊥ C | D`, `not A _||_ C`, LaTeX."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from perpend._support.names import LETTER, QUOTED, show, unquote
from perpend._support.text_positions import error_at, with_plain_newlines
from perpend.errors import PerpendError
from perpend.graphs.notation._tokens import stray_character
from perpend.messages import Text

_SIGN = r"(?:_[|｜]{1,2}_|[⊥⟂⫫]{1,2}|\\perp(?:(?:\\!|\s)*+\\perp)?|\\indep)"
_SPELLINGS = {
    "dependent": rf"(?:[!！¬]|\\not(?:\\!)*+) *{_SIGN}|(?:[⊥⟂⫫]\u0338?)?[⊥⟂⫫]\u0338[⊥⟂⫫]?"
    rf"|(?<=[^\s,，⊥] )not +{_SIGN}|[⊥⟂]/[⊥⟂]|_/\|{{1,2}}_|_\|/\|_",
    "independent": _SIGN,
    "bar": r"[|｜∣]|\\mid",
    "nothing": r"[∅Ø](?!\w)|\\emptyset|\\varnothing",
    # No edge can stand in a statement, so a hyphen or slash is part of a name here.
    "bare": rf"(?:(?!_[|｜/]{{1,3}}_){LETTER}|['/]|-(?![->]))++",
    "quoted": QUOTED,
    "open": r"\\?\{|[(（｛]",
    "close": r"\\?\}|[)）｝]",
    "end": r"[;；。\s]*+(?:[#＃].*)?\Z",
    "other": "(?s:.)",
}
_TOKEN = re.compile(
    r"(?:[\s,，、$]|\\[,; ])*+(?:" + "|".join(f"(?P<{k}>{p})" for k, p in _SPELLINGS.items()) + ")"
)
_COMMA = re.compile("[,，、]")
_PIECE = re.compile(rf"(?:{QUOTED}|\\;|[#＃].*|[^;；])++")
_NOT = re.compile(rf"\s*(?:(?i:not)(?=[\s(（])|[!！¬])(?!\s*(?:{_SIGN}|[,，]))")


class Claim(NamedTuple):
    """The claim that `x` and `y` are, or are not, independent `given` some nodes."""

    x: tuple[str, ...]
    y: tuple[str, ...]
    given: tuple[str, ...]
    independent: bool = True

    def __str__(self) -> str:
        x, y, given = (", ".join(map(show, names)) for names in (self.x, self.y, self.given))
        text = f"{x} ⊥ {y} | {given}" if given else f"{x} ⊥ {y}"
        return text if self.independent else f"not {text}"


def parse_statement(text: str, line: int = 1, commas: bool = False) -> Claim:
    """Read one statement, which stands on the given `line` of its source.

    With `commas`, names need commas between them. Ask for that where there is no graph to show
    that a stray word is not a name.
    """
    negation = _NOT.match(text)
    independent = negation is None
    parts: list[list[str]] = [[]]  # x, then y after the sign, then the given after the bar

    def expected(what: str, kind: str, token: str, start: int) -> PerpendError:
        found = Text("syntax.the_end") if kind == "end" else token[:60]
        return error_at(text, start, Text("syntax.expected", what=Text(what), found=found), line)

    for kind, token, start in _tokens(text, negation.end() if negation else 0, line, commas):
        if kind in ("bare", "quoted"):
            parts[-1].append(token if kind == "bare" else unquote(token))
        elif not parts[-1] and len(parts) < 3:
            raise expected("syntax.a_name", kind, token, start)
        elif kind in ("independent", "dependent") and len(parts) == 1:
            independent ^= kind == "dependent"
            parts.append([])
        elif len(parts) == 1:
            raise expected("statement.a_sign", kind, token, start)
        elif kind == "bar" and len(parts) == 2:
            parts.append([])
        elif kind not in ("end", "nothing") or (kind == "nothing" and len(parts) == 2):
            raise expected("syntax.a_name", kind, token, start)
    x, y, *given = parts
    return Claim(tuple(x), tuple(y), tuple(given[0]) if given else (), independent)


def _tokens(text: str, offset: int, line: int, commas: bool) -> Iterator[tuple[str, str, int]]:
    """Kind, text and start of each token. Brackets mean nothing, but must pair up."""
    opened, after_name = [], False
    for match in _TOKEN.finditer(text, offset):
        kind = match.lastgroup or ""
        token, start = match[kind], match.start(kind)
        if kind == "other":
            cause = Text("statement.one_a_line") if token in ";；" else stray_character(token)
            raise error_at(text, start, cause, line)
        is_name = kind in ("bare", "quoted")
        if commas and after_name and is_name and not _COMMA.search(text, match.start(), start):
            raise error_at(text, start, Text("statement.comma"), line)
        after_name = is_name
        if kind == "open":
            opened.append((start, token))
        elif kind == "close":
            if not opened:
                raise error_at(text, start, Text("syntax.unopened", text=token), line)
            opened.pop()
        elif kind == "end" and opened:
            raise error_at(text, opened[-1][0], Text("syntax.unclosed", text=opened[-1][1]), line)
        else:
            yield kind, token, start
            if kind == "end":
                return


def parse_statements(text: str) -> dict[int, Claim]:
    """One statement on each line, by line number. Empty lines and `#` comments are passed over."""
    return {
        number: parse_statement(line, number)
        for number, line in enumerate(with_plain_newlines(text).split("\n"), 1)
        if line.lstrip()[:1] not in ("", "#", "＃")
    }


def parse_claims(text: str) -> list[Claim]:
    """Statements on lines of their own or between semicolons."""
    claims = []
    for number, line in enumerate(with_plain_newlines(text).split("\n"), 1):
        for piece in _PIECE.finditer(line):
            if piece[0].lstrip()[:1] not in ("", "#", "＃"):
                claims.append(parse_statement(piece[0], number, commas=True))
    return claims


def parse_names(text: str, commas: bool = False) -> list[str]:
    """A list of names as it may stand in a statement."""
    names = []
    for kind, token, start in _tokens(text, 0, 1, commas):
        if kind in ("bare", "quoted"):
            names.append(token if kind == "bare" else unquote(token))
        elif kind not in ("end", "nothing"):
            cause = Text("syntax.expected", what=Text("syntax.a_name"), found=token)
            raise error_at(text, start, cause)
    return names
