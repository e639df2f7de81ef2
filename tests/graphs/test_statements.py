import pytest

import perpend as pp
from perpend.graphs import parse_statement, parse_statements


def parts(text):
    statement = parse_statement(text)
    return *map(sorted, (statement.x, statement.y, statement.given)), statement.independent


@pytest.mark.parametrize(
    "text",
    [
        "A ⊥ B | C, D",
        "A⊥⊥B|C D",
        "A ⫫ B ｜ C、D。",
        "A_|_B|{C,D}",
        "(A _||_ B | C, D)  # why",
        r"$A \perp\!\!\!\perp B \mid \{C, D\}$",
        '"A" ⊥ “B” | C，D',
    ],
)
def test_spellings(text):
    assert parts(text) == (["A"], ["B"], ["C", "D"], True)


@pytest.mark.parametrize(
    "text",
    [
        "not A ⊥ B",
        "NOT (A _||_ B)",
        "A !⊥ B",
        "A not ⊥ B",
        "A ⊥̸ B | ∅",
        r"A \not\perp B",
        "A _/|_ B |",
    ],
)
def test_dependence(text):
    assert parts(text) == (["A"], ["B"], [], False)


def test_names_that_look_like_syntax():
    assert parts("not ⊥ p44/42, x-ray") == (["not"], ["p44/42", "x-ray"], [], True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A B", "column 4: Expected ⊥"),
        ("A | B", "column 3: Expected ⊥"),
        ("⊥ B", "column 1: Expected a name"),
        ("A ⊥ | C", "column 5: Expected a name"),
        ("A ⊥ B | C | D", "column 11"),
        ("A ⊥ B ⊥ C", "column 7"),
        ("A ⊥ {B", "never closed"),
        ("A ⊥ B; A ⊥ C", "one statement a line"),
        ("A -> B", "character -"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(pp.PerpendError, match=message):
        parse_statement(text)


def test_lines_keep_their_numbers():
    assert list(parse_statements("# title\r\n\r\nA ⊥ B\r\n  \r\nA ⊥ C")) == [3, 5]
