"""Numbers that may be too large for a float, or for a reader."""

from decimal import Decimal
from math import inf, log10

from perpend.messages._text import Text

_MOST_DIGITS = 30


def digits(count: int) -> str:
    """For JSON, whose readers keep only 15 of them in a number."""
    return f"{Decimal(count):f}"


def byte_size(count: float) -> str:
    if count >= 1 << 70:
        return f"1e+{log10(count):.0f} B" if count < inf else "∞"
    power = max(0, (int(count).bit_length() - 1) // 10)
    return f"{count / 1024**power:.4g} {('B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB')[power]}"


def big_number(count: int) -> object:
    if count < 10**_MOST_DIGITS:
        return f"{count:,}"
    exponent, fraction = divmod(log10(count), 1)
    return Text("number.about", number=f"{10**fraction:.3f}e+{exponent:.0f}")
