"""A finished picture, and the files that it is saved as."""

import os
from functools import cached_property
from pathlib import Path

from perpend._support.files import errors_in, path_of, write_bytes
from perpend.drawing._shapes import Figure, Placed
from perpend.drawing._svg import svg_of
from perpend.errors import PerpendError
from perpend.messages import Text

_SUFFIXES = (".svg", ".png", ".pdf")
_MARGIN = 14


class Picture:
    """A finished picture from `draw`. A notebook shows it, and `str` gives its SVG.

    Attributes
    ----------
    svg : str
        The picture as an SVG document.

    Examples
    --------
    >>> import perpend as pp
    >>> picture = pp.draw(pp.example("chain"))
    >>> picture.svg[:4]
    '<svg'
    >>> picture.save("chain.svg")
    """

    def __init__(self, title: object, figure: Figure) -> None:
        self._title = str(title or Text("draw.graph"))
        size = figure.width + 2 * _MARGIN, figure.height + 2 * _MARGIN
        self._figure = Figure(*size, [Placed(_MARGIN, _MARGIN, figure.shapes)])

    @cached_property
    def svg(self) -> str:
        """The picture as an SVG document, in which text stays text."""
        return svg_of(self._figure, self._title)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file, either whole or not at all.

        Parameters
        ----------
        path : str or path-like
            The file. Its suffix, ``.svg``, ``.png`` or ``.pdf``, chooses the format.

        Raises
        ------
        PerpendError
            If the suffix is another, the file cannot be written, or for PNG and PDF no installed
            font has some character.
        """
        file = path_of(path)
        kind = check_suffix(file)
        with errors_in(file):
            if kind == "svg":
                write_bytes(file, [self.svg.encode()])
            else:
                from perpend.drawing._png_and_pdf import painted

                write_bytes(file, [painted(self._figure, kind)])

    def _repr_svg_(self) -> str:
        return self.svg

    def __str__(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self._title}>"


def check_suffix(file: Path) -> str:
    """The format that the suffix of a file names. Any but SVG, PNG and PDF is refused."""
    if file.suffix.lower() not in _SUFFIXES:
        with errors_in(file):
            raise PerpendError(Text("draw.suffix", choices=", ".join(_SUFFIXES)))
    return file.suffix.lower()[1:]
