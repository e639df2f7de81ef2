"""Everything that Perpend says, in English and Chinese, and how it is laid out."""

from perpend.messages._head import GaveUp, Head, settled
from perpend.messages._language import choose_language, language_named
from perpend.messages._layout import LINE_WIDTH, printable, table, width, wrapped
from perpend.messages._numbers import big_number, byte_size, digits
from perpend.messages._text import Listing, Readable, Text

__all__ = [
    "LINE_WIDTH",
    "GaveUp",
    "Head",
    "Listing",
    "Readable",
    "Text",
    "big_number",
    "byte_size",
    "choose_language",
    "digits",
    "language_named",
    "printable",
    "settled",
    "table",
    "width",
    "wrapped",
]
