"""The option `--draw`. Nothing of drawing is loaded unless it is given."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from perpend.errors import warn
from perpend.messages import Text

_KEY = "perpend.draw"


def _remember(context: click.Context, _: click.Parameter, file: str | None) -> None:
    if file is not None:
        from perpend.drawing import check_suffix

        check_suffix(Path(file))
    context.meta[_KEY] = file


draw_option = click.option("--draw", metavar="FILE", expose_value=False, callback=_remember)


def drawn(make: Callable[[], object], **options: Any) -> None:
    """Draw what `make` gives, if a picture was asked for."""
    if (file := click.get_current_context().meta[_KEY]) is not None:
        from perpend import drawing

        if (value := make()) is None:
            warn(Text("draw.no_graph"))
        else:
            drawing.draw(value, file, **options)
