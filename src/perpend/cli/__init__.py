"""The `perpend` command: parse, call, print."""

from perpend.cli._main import main

__all__ = ["main"]
