"""The entry point: the language, the commands, and the exit codes."""

import io
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from perpend import __version__
from perpend._settings import set_language
from perpend.cli._output import complain, progress
from perpend.cli._questions import blanket, check, paths
from perpend.cli._structure import info, moralize
from perpend.cli._usage import Group, language_option, usage_message
from perpend.errors import PerpendError, PerpendWarning
from perpend.messages import Text

BAD_INPUT, INTERRUPTED = 2, 130


@click.group(
    cls=Group, commands=[check, paths, blanket, moralize, info], invoke_without_command=True
)
@language_option
@click.option("--version", is_flag=True)
@click.pass_context
def perpend(context: click.Context, /, version: bool) -> None:
    if version:
        click.echo(f"perpend {__version__}")
        context.exit()
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe has no "⊥" or "→" otherwise.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(_run(list(sys.argv[1:] if arguments is None else arguments)))


def _run(arguments: list[str]) -> int:
    try:
        set_language(_language_in(arguments))
        with warnings.catch_warnings(), progress(quiet="-" in arguments):
            warnings.simplefilter("always", PerpendWarning)
            warnings.showwarning = lambda message, *_: complain(Text("cli.warning", cause=message))
            code = perpend.main(
                arguments, "perpend", standalone_mode=False, windows_expand_args=False
            )
            return int(code or 0)
    except PerpendError as error:
        complain(Text("cli.error", cause=error))
    except click.UsageError as error:
        complain(Text("cli.error", cause=usage_message(error)))
    except MemoryError:
        complain(Text("cli.error", cause=Text("limit.memory")))
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    return BAD_INPUT


def _language_in(arguments: list[str]) -> str | None:
    """`--lang`, read ahead of click, so that help and usage errors are in that language too."""
    language = None
    for argument, following in zip(arguments, [*arguments[1:], None], strict=False):
        if argument == "--lang":
            language = following
        elif argument.startswith("--lang="):
            language = argument.removeprefix("--lang=")
    return language
