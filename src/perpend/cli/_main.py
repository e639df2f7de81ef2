"""The entry point: the language, the commands, and the exit codes."""

import click

from perpend import __version__, _jit
from perpend._support.settings import set_language
from perpend.cli._output import complain, progress, say, shown_warnings
from perpend.cli._streams import standard_streams
from perpend.cli._usage import Group, language_option, usage_message
from perpend.errors import PerpendError
from perpend.messages import Text, on_command_line

BAD_INPUT = 2


@click.group(
    cls=Group,
    invoke_without_command=True,
    context_settings={"help_option_names": ["--help", "-h"]},
)
@language_option
@click.option("--version", is_flag=True)
@click.pass_context
def perpend(context: click.Context, /, version: bool) -> None:
    if version:
        say([f"perpend {__version__}"])
        context.exit()
    if context.invoked_subcommand is None:
        say([context.get_help()])


@on_command_line()
@standard_streams()
def run(arguments: list[str]) -> int:
    """Run one command, and return its exit code."""
    _jit.one_shot = True
    try:
        set_language(_language_in(arguments))
        with shown_warnings(), progress(quiet="-" in arguments):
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
    except click.Abort:
        raise KeyboardInterrupt from None
    finally:
        _jit.one_shot = False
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
