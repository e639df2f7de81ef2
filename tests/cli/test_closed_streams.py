"""A closed standard stream ends the output quietly, and leaves the exit code as it was."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from perpend.cli._main import run

ENDLESS = "paths grid-9x9 x1_1 x9_9 --limit 0"
COMMANDS = [
    ("--help", 0),
    ("--version", 0),
    ("", 0),
    ("check --help", 0),
    ("check asia tub smoke", 0),
    ("check asia tub smoke --json", 0),
    ("check asia --file false.txt", 1),
    ("draw chain", 0),
    (ENDLESS, 0),
]

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


@pytest.fixture(autouse=True)
def _false_claim(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("false.txt").write_text("smoke _||_ lung")


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        if text == b"":  # click asks in this way whether a stream takes bytes.
            raise TypeError
        raise OSError(self.number, os.strerror(self.number))


@pytest.mark.parametrize("number", [None, errno.EPIPE, errno.EINVAL, errno.EBADF])
@pytest.mark.parametrize(("line", "code"), COMMANDS)
def test_closed_output(line, code, number, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", number and Failing(number))
        assert run(line.split()) == code
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("line", ["--help", "--version", "check asia tub smoke"])
def test_a_full_disk_is_reported(line, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Failing(errno.ENOSPC))
        assert run(line.split()) == 2
    assert "cannot be written" in capsys.readouterr().err


@pytest.mark.parametrize("number", [None, errno.EPIPE, errno.EINVAL])
def test_closed_standard_error(number, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", number and Failing(number))
        assert run(["check", "asia", "tub", "nobody"]) == 2
        assert capsys.readouterr().out == ""
        assert run(["check", "a -> lung cancer", "a", "lung"]) == 0  # It warns.
        assert capsys.readouterr().out.startswith("a and lung are d-connected.")


@posix
@pytest.mark.parametrize(
    ("line", "code", "printed"),
    [
        (f"{ENDLESS} >&-", 0, ""),
        ("check asia tub nobody <&- >&- 2>&-", 2, ""),
        ("check asia tub smoke 2>&-", 0, "d-separated"),
        ("quiz <&-", 0, "Right: 0 of 0"),
        ("quiz 0>/dev/null", 0, "Right: 0 of 0"),
    ],
)
def test_streams_that_a_shell_has_closed(line, code, printed):
    command = ["sh", "-c", f'exec "$0" -m perpend {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert (done.returncode, done.stderr) == (code, "")
    assert printed in done.stdout


@pytest.mark.parametrize(
    ("line", "stream", "code"), [("--help", "stdout", 0), ("chek", "stderr", 2)]
)
def test_a_pipe_whose_reader_has_gone(line, stream, code):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: writer}
    done = subprocess.run([sys.executable, "-m", "perpend", line], timeout=300, **streams)
    os.close(writer)
    assert (done.returncode, done.stdout or done.stderr or b"") == (code, b"")
