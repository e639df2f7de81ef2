"""Numbers in text, and the stream of them in UAI. The place of one is found only on a fault."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.text_positions import error_at
from perpend.errors import PerpendError
from perpend.messages import Text

_PAGE_SIZE = 1_000_000
_PAGE = re.compile(rf"(?s:.{{1,{_PAGE_SIZE}}})\S*+")
_WORD = re.compile(r"\S++")


def numbers_in(text: str, at: Callable[[int, object], PerpendError], start: int = 0) -> Floats:
    """The numbers from `start` on, which white space separates. `at` makes an error at an offset.

    A long text is split a page at a time, since its words take far more memory than its numbers.
    """
    try:
        if len(text) < _PAGE_SIZE:
            return np.array(text[start:].split(), np.float64)
        pages = [np.array(page[0].split(), np.float64) for page in _PAGE.finditer(text, start)]
        return np.concatenate([np.empty(0), *pages])
    except ValueError:
        pass
    for word in _WORD.finditer(text, start):
        try:
            float(word[0])
        except ValueError:
            raise at(word.start(), Text("file.number", found=word[0][:60])) from None
    raise AssertionError("numpy refused what Python takes for numbers")


class Numbers:
    """The numbers of a UAI file, read in turn. `place` counts those that have been taken."""

    def __init__(self, text: str, start: int = 0) -> None:
        if "#" in text:  # pyAgrum writes comments.
            text = re.sub(r"#[^\n]*+", lambda comment: " " * len(comment[0]), text)
        self._text, self._start, self.place = text, start, 0
        self._values = numbers_in(text, partial(error_at, text), start)

    def __len__(self) -> int:
        return len(self._values)

    def error(self, cause: object, place: int) -> PerpendError:
        """An error at the number that has this place in the stream."""
        word = next(islice(_WORD.finditer(self._text, self._start), place, None), None)
        return error_at(self._text, word.start() if word else len(self._text.rstrip()), cause)

    def _expected(self, what: object, place: int) -> PerpendError:
        found = f"{self._values[place]:.12g}" if place < len(self) else Text("syntax.the_end")
        return self.error(Text("syntax.expected", what=what, found=found), place)

    def whole(self, key: str, least: int, most: int) -> int:
        """The next number, a whole one within the bounds. The message `uai.KEY` names it."""
        value = self._values.item(self.place) if self.place < len(self._values) else -1.0
        if not (least <= value <= most and value.is_integer()):
            raise self._expected(Text(f"uai.{key}", least=int(least), most=most), self.place)
        self.place += 1
        return int(value)

    def weights(self, count: int) -> Floats:
        """The next numbers, as the values of a factor: finite, not negative, and not all zero."""
        values = self._values[self.place : self.place + count]
        if len(values) < count or not (values.min() >= 0 and 0 < values.max() < np.inf):
            sound = np.append((values >= 0) & (values < np.inf), len(values) == count)
            if sound.all():
                raise self.error(Text("uai.zeros"), self.place)
            raise self._expected(Text("uai.weight"), self.place + int(sound.argmin()))
        self.place += count
        return values

    def finish(self) -> None:
        """Refuse any numbers that are left."""
        if self.place < len(self):
            raise self.error(Text("uai.after_end"), self.place)
