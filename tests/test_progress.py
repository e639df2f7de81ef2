import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from perpend._support import progress as _progress
from perpend._support.progress import progress, running_task, shown_by_caller
from perpend.messages import Text

LABEL = Text("column.numeric")


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.finished = threading.Event()

    def isatty(self):
        return True

    def flush(self):
        if "3 of 3" in self.getvalue():
            self.finished.set()


@pytest.fixture
def no_delay(monkeypatch):
    monkeypatch.setattr(_progress, "_DELAY", 0)
    monkeypatch.setattr(_progress, "_INTERVAL", 0.001)


def test_a_terminal_shows_the_outermost_count_and_is_cleared(no_delay):
    with mock.patch("sys.stderr", Terminal()) as terminal, progress(LABEL, 3) as advance:
        with progress(LABEL, 99) as inner:
            inner()
        advance(3)
        assert terminal.finished.wait(30)
    assert terminal.getvalue().endswith(f"numeric: 3 of 3\r\r{' ' * 15}\r")
    assert "99" not in terminal.getvalue()


def test_a_notebook_has_one_output_that_is_emptied(no_delay, monkeypatch):
    shown, handle = threading.Event(), mock.Mock()
    ipython = mock.Mock(**{"display.side_effect": lambda *_, **__: shown.set() or handle})
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    monkeypatch.setitem(sys.modules, "IPython.display", ipython)
    with progress(LABEL, 3):
        assert shown.wait(30)
    ipython.display.assert_called_once_with(
        {"text/plain": "numeric: 0 of 3"}, raw=True, display_id=True
    )
    assert handle.update.call_args.args[0]["text/plain"] == ""


def test_short_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(_progress, "_DELAY", 3600)
    with mock.patch("sys.stderr", Terminal()) as terminal, progress(LABEL, 3) as advance:
        advance()
    assert terminal.getvalue() == ""


def test_the_command_line_reads_a_count_that_threads_raise(no_delay):
    terminal = Terminal()
    with mock.patch("sys.stderr", terminal), shown_by_caller(), progress(LABEL, 2000) as advance:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(advance, [1] * 1000))
        assert str(running_task()) == "numeric: 1,000 of 2,000"
    assert (terminal.getvalue(), running_task()) == ("", None)


def test_an_interrupt_frees_the_display():
    with pytest.raises(KeyboardInterrupt), progress(LABEL, 3):
        raise KeyboardInterrupt
    with progress(LABEL, 5):
        assert str(running_task()) == "numeric: 0 of 5"
