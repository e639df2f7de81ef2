"""Everything that Perpend says, in English and Chinese, and how it is laid out."""

from perpend.messages._language import choose_language, language_named
from perpend.messages._layout import LINE_WIDTH, printable, table, width, wrapped
from perpend.messages._text import Head, Listing, Readable, Text

__all__ = [
    "LINE_WIDTH",
    "Head",
    "Listing",
    "Readable",
    "Text",
    "choose_language",
    "language_named",
    "printable",
    "table",
    "width",
    "wrapped",
]
