"""run.py installs only what is asked for, and an extra is installed in the middle of a command."""

import importlib.util
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest import mock

import pytest

from perpend._support.extras import PACKAGES

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture
def run(tmp_path):
    """The module run.py in a scratch checkout, with pip and the program replaced by mocks."""
    (tmp_path / "run.py").write_bytes((ROOT / "run.py").read_bytes())
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)

    def create(*_, **__):
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()

    module.venv, module.signal = mock.Mock(create=create), mock.Mock()
    module.subprocess = mock.Mock(CalledProcessError=subprocess.CalledProcessError)
    return module


def installed_by(run, *arguments):
    run.subprocess.reset_mock()
    run.main(list(arguments))
    return [call.args[0][-1] for call in run.subprocess.run.call_args_list]


def test_each_thing_is_installed_once_and_only_when_asked_for(run):
    assert installed_by(run, "check", "asia") == ["."]
    assert "--prefer-binary" in run.subprocess.run.call_args.args[0]
    assert run.subprocess.call.call_args.kwargs["env"]["PERPEND_INSTALLER"] == run.__file__
    assert installed_by(run, "draw", "asia") == []
    assert installed_by(run, "--install", "draw") == [".[draw]"]
    assert installed_by(run, "--install", "draw") == []
    assert installed_by(run, "--test") == [".[draw,test]"]
    (run.ROOT / "pyproject.toml").write_text("second")
    assert installed_by(run, "check", "asia") == [".[draw,test]"]


def test_a_failed_installation_is_tried_again(run):
    run.subprocess.run.side_effect = subprocess.CalledProcessError(1, "pip")
    with pytest.raises(SystemExit, match="The installation failed"):
        run.main(["check"])
    run.subprocess.run.side_effect = None
    assert installed_by(run, "check") == ["."]


INSTALLER = """
import pathlib, sys
print("noise", sys.stdin.read())
if sys.argv[1:] == ["--install", "draw"]:
    pathlib.Path("arrives.py").write_text("word = 'middle'")
"""

COMMAND = """
import sys
from perpend import PerpendError
from perpend._support.extras import need, require
print("start", flush=True)
try:
    {check}
    print(need("arrives", None).word)
except PerpendError as error:
    print(error)
print(sys.stdin.read())
"""


@pytest.mark.parametrize(
    ("check", "middle"),
    [
        ("need('arrives', 'draw')", "middle"),
        ("require('arrives', 'draw')", "middle"),
        ("need('arrives', 'dask')", ".*pip install distributed joblib"),
    ],
)
def test_a_command_keeps_its_input_and_output_while_an_extra_arrives(check, middle, tmp_path):
    (tmp_path / "installer.py").write_text(INSTALLER)
    done = subprocess.run(
        [sys.executable, "-c", COMMAND.format(check=check)],
        cwd=tmp_path,
        env={**os.environ, "PERPEND_INSTALLER": "installer.py"},
        input="end",
        capture_output=True,
        text=True,
    )
    assert re.fullmatch(f"start\n{middle}\nend\n", done.stdout)


def test_the_advice_names_the_packages_of_each_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for extra, packages in PACKAGES.items():
        declared = {
            re.match(r"[\w-]+", line)[0] for line in project["optional-dependencies"][extra]
        }
        assert declared == set(packages.split())
