"""Every public name has a full numpydoc docstring, and docs/python.md is made from those."""

import inspect
import re
from pathlib import Path

import pytest
from numpydoc.docscrape import NumpyDocString
from numpydoc.validate import validate

import perpend as pp
from tools.reference import PAGE, is_property, members, reference

# numpydoc's codes for: a docstring with a summary and known sections in order; each parameter
# named, in order, and described; the result; an example.
LAYOUT = {"GL06", "GL07", "GL08", "SS01"}
PARAMETERS = {"PR01", "PR02", "PR03", "PR04", "PR07", "PR10"}
RESULT = {"RT03", "YD01"}
EXAMPLE = {"EX01"}

CALLED_BY_USERS = {"BayesianNetwork", "BlanketSelector", "MarkovNetwork", "Statement"}
"""The other classes are results, whose constructors are private."""


def faults(name, codes):
    errors = validate(f"perpend.{name}")["errors"]
    return [f"{name}: {message}" for code, message in errors if code in codes]


@pytest.mark.parametrize("name", pp.__all__)
def test_a_public_name_is_documented(name):
    value = getattr(pp, name)
    sections = NumpyDocString(inspect.getdoc(value) or "")
    assert ">>> import perpend as pp" in sections["Examples"]
    if inspect.isclass(value):
        called = name in CALLED_BY_USERS or sections["Parameters"]
        assert faults(name, LAYOUT | EXAMPLE | (PARAMETERS if called else set())) == []
    else:
        assert faults(name, LAYOUT | EXAMPLE | PARAMETERS | RESULT) == []
        gives_nothing = inspect.signature(value).return_annotation in (None, "None")
        assert gives_nothing or sections["Returns"] or sections["Yields"]


@pytest.mark.parametrize("name", [name for name in pp.__all__ if name[0].isupper()])
def test_methods_and_properties_are_documented(name):
    public_class, found = getattr(pp, name), []
    for member_name, member in members(public_class).items():
        if not inspect.getdoc(getattr(public_class, member_name)):
            found.append(f"{name}.{member_name} has no docstring")
        elif not is_property(member):
            found += faults(f"{name}.{member_name}", LAYOUT | PARAMETERS)
    assert found == []


def test_the_page_is_current():
    current = PAGE.read_text(encoding="utf-8") == reference()
    assert current, "Run: python run.py --reference"


def test_the_page_has_each_name_once():
    headings = re.findall(r"^### (?:class )?(\w+)$", reference(), re.MULTILINE)
    assert sorted(headings) == pp.__all__


def test_type_checkers_see_the_same_surface():
    source = Path(pp.__file__).read_text(encoding="utf-8")
    assert sorted(re.findall(r"import (\w+) as \1\b", source)) == pp.__all__
