"""Shapes as PNG or PDF, by matplotlib, with fonts that have every character."""

import math
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

from perpend._support.extras import need
from perpend.drawing._shapes import PAPER, Box, Ellipse, Figure, Label, Stroke, flattened
from perpend.errors import PerpendError
from perpend.messages import Text, printable

_FONT = "DejaVu Sans"
_PREFERRED_FONTS = ("notosanscjk", "notosanssc", "sourcehansans", "pingfang", "msyh", "wqy", "hei")
"""Parts of file names. Of the fonts that have a character, these come first."""
_SHARPNESS, _MOST_PIXELS, _LONGEST = 2, 4e7, 30_000
_ANCHORS = {"start": "left", "middle": "center", "end": "right"}


def painted(figure: Figure, kind: str) -> bytes:
    matplotlib = need("matplotlib", "draw")
    from matplotlib.figure import Figure as Sheet

    shapes, width, height = list(flattened(figure.shapes)), figure.width, figure.height
    text = "".join(printable(shape.text) for shape in shapes if isinstance(shape, Label))
    fonts = fonts_for(set(text))
    zoom = min(
        _SHARPNESS, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST / max(width, height)
    )
    with matplotlib.rc_context({**matplotlib.rcParamsDefault, "backend": "agg"}):
        sheet = Sheet(figsize=(width / 72, height / 72), facecolor=PAPER)
        axes = sheet.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        axes.set_axis_off()
        for layer, shape in enumerate(shapes):
            artist = _text(shape, fonts) if isinstance(shape, Label) else _patch(shape)
            artist.set_zorder(layer)
            axes.add_artist(artist)
        undated = {"CreationDate": None} if kind == "pdf" else {}
        sheet.savefig(out := BytesIO(), format=kind, dpi=72 * zoom, metadata=undated)
    return out.getvalue()


def _text(label: Label, fonts: list[str]) -> Any:
    from matplotlib.text import Text as Words

    text = printable(label.text)
    return Words(
        label.x,
        label.y,
        text,
        color=label.colour,
        horizontalalignment=_ANCHORS[label.anchor],  # type: ignore[arg-type]
        family=fonts[:1] if text.isascii() else fonts,
        size=label.size,
        weight="bold" if label.bold and (text.isascii() or len(fonts) == 1) else "normal",
        parse_math=False,
    )


def _patch(shape: Ellipse | Box | Stroke) -> Any:
    from matplotlib import patches
    from matplotlib.path import Path

    look: dict[str, Any] = {"facecolor": shape.fill or "none", "edgecolor": shape.stroke or "none"}
    if isinstance(shape, Box):
        corners = f"round,pad=0,rounding_size={shape.radius}"
        return patches.FancyBboxPatch(shape[:2], shape.width, shape.height, corners, **look)
    dashes = [length / shape.weight for length in shape.dashes]
    look |= {"linewidth": shape.weight, "linestyle": (0, dashes) if dashes else "solid"}
    if isinstance(shape, Ellipse):
        return patches.Ellipse(shape[:2], 2 * shape.rx, 2 * shape.ry, **look)
    codes = [Path.MOVETO, *[Path.CURVE4 if shape.curved else Path.LINETO] * (len(shape.points) - 1)]
    return patches.PathPatch(Path(shape.points, codes), joinstyle="round", **look)


def fonts_for(characters: set[str]) -> list[str]:
    """Choose font families that together have the characters, or refuse, rather than draw boxes."""
    from matplotlib import font_manager

    families, lacking = [], set(characters) - {"\u200c", "\u200d"}
    for file in _font_files():
        with suppress(OSError, RuntimeError):  # A damaged font, or one of coloured pictures.
            font = font_manager.get_font(file)
            if found := {char for char in lacking if ord(char) in font.get_charmap()}:
                font_manager.fontManager.addfont(file)  # Its cache may be older than the font.
                families.append(font.family_name)
                lacking -= found
        if not lacking:
            return list(dict.fromkeys([_FONT, *families]))
    raise PerpendError(Text("draw.font", characters=" ".join(sorted(lacking)[:12])))


def _font_files() -> Iterator[str]:
    from matplotlib import font_manager

    def rank(file: str) -> tuple[object, ...]:
        name = file.lower().replace("-", "")
        return [part not in name for part in _PREFERRED_FONTS], "regular" not in name, name

    yield font_manager.findfont(font_manager.FontProperties(family=[_FONT]))
    files = font_manager.findSystemFonts()
    yield from sorted((file for file in files if "lastresort" not in file.lower()), key=rank)
