"""What Perpend raises and warns with.

Both take a message from the catalogue, which is put into words, in the current language,
only when it is printed.
"""

import warnings


class PerpendError(ValueError):
    """Input that Perpend cannot accept. The message names the cause and the place."""

    __module__ = "perpend"


class UnknownKey(PerpendError, KeyError):
    """A name that a result was asked for and lacks. `in` and `get` work as for any mapping."""

    def __str__(self) -> str:
        return str(self.args[0])


class PerpendWarning(UserWarning):
    """Input that was accepted, but perhaps not read as its author meant."""

    __module__ = "perpend"


def warn(message: object) -> None:
    warnings.warn(PerpendWarning(message), stacklevel=2)
