"""Plain text that is safe on a terminal and lines up there."""

import unicodedata
from collections.abc import Iterable, Sequence

LINE_WIDTH = 100


def printable(text: str) -> str:
    """The text with control and invisible characters spelled out, so that they stay text."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or _is_harmless(char) else ascii(char)[1:-1] for char in text
    )


def _is_harmless(char: str) -> bool:
    """A space, or one of the two joiners with which Persian and Indic words are spelt."""
    return char in "\u200c\u200d" or unicodedata.category(char) == "Zs"


def width(text: str) -> int:
    """How many terminal cells the text takes; a Chinese character takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def aligned(rows: Iterable[Sequence[object]], indent: int = 2) -> list[str]:
    """One line of text for each row, with the columns aligned."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = (cell + " " * (full - width(cell)) for cell, full in zip(row, widths, strict=True))
        lines.append((" " * indent + "  ".join(padded)).rstrip())
    return lines


def wrapped(pieces: Iterable[str], indent: int = 2) -> list[str]:
    """The pieces end to end, in lines that break only between pieces."""
    lines: list[str] = []
    used = LINE_WIDTH
    for piece in pieces:
        used += width(piece)
        if used > LINE_WIDTH:
            lines.append(" " * indent + piece)
            used = indent + width(piece)
        else:
            lines[-1] += piece
    return [line.rstrip() for line in lines]
