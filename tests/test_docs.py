"""Every example in the manual and in the docstrings gives what it shows."""

import ast
import doctest
import importlib
import os
import re
import shlex
import tempfile
from pathlib import Path

import pytest

import perpend as pp

ROOT = Path(__file__).resolve().parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|pycon|text)(?: (\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def shown_in(picture):
    """All but the coordinates, which another version of Graphviz may give otherwise."""
    text = re.sub(r' (?:[cr]?[xy]|d|width|height|viewBox)="[^"]*"', "", picture.read_text("utf-8"))
    return sorted(text.split("\n"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page, perpend, tmp_path, monkeypatch):
    """A `text NAME` block is saved as that file, for the commands below it."""
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    # The examples of the reference are those of the docstrings, which are run below.
    blocks = [] if page.name == "python.md" else BLOCK.findall(text)
    for kind, file, body in blocks:
        if file:
            Path(file).write_text(body, encoding="utf-8")
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
        elif kind == "console":
            for example in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, _, shown = example.partition("\n")
                words = shlex.split(command.replace("python run.py", "perpend"))
                _, out, err = perpend(*words[1:])
                assert (words[0], out + err) == ("perpend", shown)
                pp.set_language(None)
    for drawn in Path().glob("*.svg"):
        if f"pictures/{drawn}" in text:
            kept = ROOT / "docs" / "pictures" / drawn
            if os.environ.get("PERPEND_REDRAW"):
                kept.write_bytes(drawn.read_bytes())
            assert shown_in(kept) == shown_in(drawn)
    prose = re.sub(r"^```.*?^```$", "", text, flags=re.MULTILINE | re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def modules_with_examples():
    package = Path(pp.__file__).parent
    for file in sorted(package.rglob("*.py")):
        if ">>> " in file.read_text(encoding="utf-8"):
            parts = file.relative_to(package.parent).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__")


@pytest.mark.parametrize("module", list(modules_with_examples()))
def test_docstring_examples(module, tmp_path, monkeypatch):
    """Each docstring starts in an empty folder, and in English.

    They are taken from the source, since doctest's own search misses cached properties, and
    classes that give another module as theirs.
    """
    module = importlib.import_module(module)
    failed = 0
    for node in ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            docstring, name = ast.get_docstring(node) or "", getattr(node, "name", module.__name__)
            if ">>> " in docstring:
                monkeypatch.chdir(tempfile.mkdtemp(dir=tmp_path))
                pp.set_language(None)
                line = node.body[0].lineno - 1
                parser = doctest.DocTestParser()
                test = parser.get_doctest(docstring, vars(module), name, module.__file__, line)
                failed += doctest.DocTestRunner().run(test).failed
    assert failed == 0
