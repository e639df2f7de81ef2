"""The commands that ask about nodes: check, paths, blanket."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import click

from perpend import separation
from perpend.cli._claims import check_claims
from perpend.cli._inputs import (
    file_option,
    given_option,
    graph_command,
    limit_option,
    nodes_in,
    question_in,
)
from perpend.cli._output import say, say_json, say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.graphs import Graph, Question, ask, queryable_core
from perpend.messages import Head, Text
from perpend.reasoning import moral_route

_PAGE, _DRAWN = 50, 12


@graph_command
@click.argument("words", nargs=-1, metavar="[QUESTION]")
@given_option
@click.option("--moral", is_flag=True)
@file_option
@draw_option
def check(
    g: Graph,
    as_json: bool,
    words: Sequence[str],
    given: Sequence[str],
    moral: bool,
    file: str | None,
) -> int | None:
    if file is not None:
        shared = click.get_current_context().params
        if words or given or moral:
            raise click.UsageError(str(Text("usage.file_alone")))
        if file == shared["source"] == "-":
            raise click.UsageError(str(Text("usage.stdin_twice")))
        drawn(lambda: g)
        return check_claims(g, file, shared["encoding"], as_json)

    x, y, z, independent = question_in(g, words, given)
    result = separation.explain(g, x, y, z)
    drawn(lambda: moral_route(g, x, y, z) if moral else result)
    if as_json:
        route = {"moral_route": moral_route(g, x, y, z).to_dict()} if moral else {}
        say_json(result.to_dict() | route)
    else:
        outcome = "separated" if result.separated else "connected"
        steps = (
            ["", Text("route.title"), *moral_route(g, x, y, z)._step_lines(), ""] if moral else []
        )
        claim = [] if independent else [Text(f"meaning.claim.{outcome}")]
        say([result, *steps, Text(f"meaning.{outcome}"), *claim])
    return None


@graph_command
@click.argument("words", nargs=-1, metavar="QUESTION")
@given_option
@click.option("--open", "open_only", is_flag=True)
@limit_option
@draw_option
def paths(
    g: Graph, as_json: bool, words: Sequence[str], given: Sequence[str], open_only: bool, limit: int
) -> None:
    x, y, z, _ = question_in(g, words, given)
    question = ask(queryable_core(g), x, y, z)
    listed = partial(separation.paths, g, x, y, z, open_only=open_only)

    def scene() -> object:
        from perpend.separation.scenes import paths_scene

        title = question.verdict(separation.explain(g, x, y, z).separated)
        return paths_scene(question, title, list(islice(listed(), min(limit or _DRAWN, _DRAWN))))

    drawn(scene)
    every = listed()
    if as_json:
        head = Head(map(separation.Path.to_dict, every), limit)
        notes = [str(note) for note in question.notes()]
        say_json(question.to_dict() | {"paths": head, "complete": head.complete, "notes": notes})
    else:
        say(_path_lines(question, every, limit, "open" if open_only else "all"))


def _path_lines(
    question: Question, every: Iterator[separation.Path], limit: int, which: str
) -> Iterator[object]:
    """A page at a time, so that an endless list starts at once."""
    shown = islice(every, limit or None)
    page = list(islice(shown, _PAGE))
    yield Text(f"paths.{which}" if page else f"paths.{which}.none", **question.blanks())
    while page:
        yield from separation.path_lines(page)
        page = list(islice(shown, _PAGE))
    if next(every, None) is not None:
        yield Text("cli.limit", limit=limit)
    yield from question.notes()


@graph_command
@click.argument("words", nargs=-1, required=True, metavar="NODE")
@draw_option
def blanket(g: Graph, as_json: bool, words: Sequence[str]) -> None:
    names = nodes_in(g, [" ".join(words)])
    if len(names) != 1:
        raise click.UsageError(str(Text("usage.one_node", words=" ".join(words)[:60])))
    result = separation.blanket(g, names[0])
    drawn(lambda: result)
    say_result(result, as_json)
