"""Shapes as SVG. Text stays text, and there is no script, style sheet or id to clash in a page."""

from collections.abc import Iterator, Sequence
from html import escape

from perpend.drawing._shapes import (
    PAPER,
    Box,
    Dashes,
    Ellipse,
    Figure,
    Label,
    Point,
    Stroke,
    flattened,
)
from perpend.messages import printable

_FONTS = "'DejaVu Sans', 'Segoe UI', Helvetica, 'Noto Sans CJK SC', 'Microsoft YaHei', sans-serif"


def svg_of(figure: Figure, title: str) -> str:
    width, height = round(figure.width), round(figure.height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}" '
        'stroke-linejoin="round">'
    )
    paper = f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
    return "\n".join(
        [head, f"<title>{_text(title)}</title>", paper, *_elements(figure), "</svg>\n"]
    )


def path_data(points: Sequence[Point], curved: bool) -> str:
    """The `d` attribute of an SVG path through the points, or with them as Bézier controls."""
    first, *rest = (f"{x:.1f},{y:.1f}" for x, y in points)
    return f"M{first} {'C' if curved else 'L'}{' '.join(rest)}"


def _text(text: str) -> str:
    return escape(printable(text), quote=False)


def _paint(fill: str | None, stroke: str | None, weight: float = 1, dashes: Dashes = ()) -> str:
    outline = f' stroke="{stroke}" stroke-width="{weight:g}"' if stroke else ""
    pattern = f' stroke-dasharray="{" ".join(map(str, dashes))}"' if dashes else ""
    return f'fill="{fill or "none"}"{outline}{pattern}'


def _elements(figure: Figure) -> Iterator[str]:
    for shape in flattened(figure.shapes):
        match shape:
            case Ellipse(x, y, rx, ry, fill, stroke, weight, dashes):
                where = f'cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry:.1f}"'
                yield f"<ellipse {where} {_paint(fill, stroke, weight, dashes)}/>"
            case Box(x, y, width, height, fill, stroke, radius):
                where = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
                yield f'<rect {where} rx="{radius:g}" {_paint(fill, stroke)}/>'
            case Stroke(points, stroke, weight, dashes, fill, curved):
                data = path_data(points, curved)
                if fill:
                    data += "Z"
                yield f'<path d="{data}" {_paint(fill, stroke, weight, dashes)}/>'
            case Label(x, y, text, anchor, size, colour, bold):
                look = f'font-size="{size:g}" fill="{colour}"'
                if bold:
                    look += ' font-weight="bold"'
                where = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
                yield f"<text {where} {look}>{_text(text)}</text>"
