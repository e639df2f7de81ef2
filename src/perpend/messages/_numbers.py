"""Numbers that may be too large for a float, or for a reader."""

from decimal import Decimal
from math import inf, log10

from perpend.messages._text import Text

_MOST_DIGITS = 30
_BYTE_UNITS = ("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")


def digits(count: int) -> str:
    """All the digits of a count, as text for JSON, whose readers keep only 15 in a number."""
    return f"{Decimal(count):f}"


def byte_size(count: float) -> str:
    """A number of bytes in the largest unit that it fills, such as "1.5 GiB"."""
    if count >= 1024 ** len(_BYTE_UNITS):
        return f"1e+{log10(count):.0f} B" if count < inf else "∞"
    power = max(0, (int(count).bit_length() - 1) // 10)
    return f"{count / 1024**power:.4g} {_BYTE_UNITS[power]}"


def big_number(count: int) -> object:
    """A count in full, or its rough size if it has too many digits to read."""
    if count < 10**_MOST_DIGITS:
        return f"{count:,}"
    exponent, fraction = divmod(log10(count), 1)
    return Text("number.about", number=f"{10**fraction:.3f}e+{exponent:.0f}")
