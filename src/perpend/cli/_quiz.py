"""`quiz`: practice questions on the terminal."""

import sys

import click

from perpend._support.names import listing
from perpend.cli._inputs import COUNT, command
from perpend.cli._output import complain, say, say_json, say_text
from perpend.cli._pictures import draw_option, drawn
from perpend.cli._streams import read_input_line
from perpend.errors import PerpendError
from perpend.graphs import edge_listing, flags_of
from perpend.messages import Head, Text
from perpend.practice import TRAPS, Exercise, exercise
from perpend.separation.scenes import posed_scene

_MOST_QUESTIONS = 1_000


@command
@click.option("--count", "-n", metavar="N", type=COUNT, default=len(TRAPS))
@click.option("--seed", metavar="N", type=COUNT, default=0)
@click.option("--answers", is_flag=True)
@draw_option
def quiz(as_json: bool, encoding: object, count: int, seed: int, answers: bool) -> None:
    if not 1 <= count <= _MOST_QUESTIONS:
        raise click.UsageError(str(Text("usage.questions", most=_MOST_QUESTIONS)))
    questions = (exercise(seed, number) for number in range(count))
    if as_json:
        drawn(lambda: None)
        say_json({"seed": seed, "questions": Head(map(Exercise.to_dict, questions), 0)})
        return
    results = []
    for number, posed in enumerate(questions, 1):
        _pose(posed, Text("quiz.number", number=number, count=count))
        if not answers:
            if (right := _ask_until_answered(posed)) is None:
                say([""])
                break
            results.append(right)
            say([Text("quiz.right" if right else "quiz.wrong")])
        if answers or number == count:
            drawn(posed.solution)
        say([posed.solution(), posed.lesson(), ""])
    if not answers:
        say([Text("quiz.score", right=sum(results), count=len(results), seed=seed + 1)])


def _pose(posed: Exercise, title: Text) -> None:
    g = posed.graph
    flags = []
    for flag in ("latent", "selected"):
        if names := sorted(flags_of(g)[flag]):
            flags.append(f"  {Text('quiz.flag', flag=Text(f'key.{flag}'), names=listing(names))}")
    drawn(lambda: posed_scene(g, posed.x, posed.y, posed.given, posed.question()))
    say([title, *edge_listing(g, 100).lines(), *flags, posed.question()])


def _ask_until_answered(posed: Exercise) -> bool | None:
    """Whether the reply is right; None at the end of the input, or if the user quits."""
    while True:
        say_text([f"{Text('quiz.ask_nodes' if posed.y is None else 'quiz.ask')} "])
        reply = read_input_line()
        if reply and not sys.stdin.isatty():  # No terminal has echoed the end of the line.
            say([""])
        if not reply or reply.strip().lower() in ("q", "quit"):
            return None
        try:
            if reply.strip():
                return posed.is_right(reply)
        except PerpendError as error:
            complain(error)
