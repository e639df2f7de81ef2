"""`explore`: serve the page until Ctrl-C."""

from functools import partial

import click

from perpend import _jit, explorer
from perpend.cli._inputs import COUNT, source_command
from perpend.cli._model_options import load_either
from perpend.cli._output import say, say_json
from perpend.messages import Text


@partial(source_command, metavar="[GRAPH]", default="diamond")
@click.option("--port", metavar="N", type=COUNT)
@click.option("--no-browser", is_flag=True)
def explore(as_json: bool, port: int | None, no_browser: bool) -> None:
    _jit.one_shot = False
    with explorer.explore(load_either(lenient=True), port=port, browser=not no_browser) as page:
        if as_json:
            say_json({"url": page.url})
        else:
            say([Text("explore.serving", url=page.url)])
        page.wait()
