import json
import math
import pkgutil
from importlib import import_module
from inspect import isabstract

import pytest

import perpend as pp
from perpend._support.results import Report, Result, Verdict
from perpend.models import Model
from perpend.reasoning.reports.adjustment import Adjustment
from perpend.reasoning.reports.design import Design
from perpend.reasoning.reports.separators import Separators

BOTH_WAYS = "t -> o; t <- c -> m -> o"


def subclasses(kind):
    return {found for child in kind.__subclasses__() for found in {child, *subclasses(child)}}


def owner(kind, method):
    return next((base for base in kind.__mro__ if method in vars(base)), object)


def lacks(kind):
    """The forms that a class gets neither from itself nor from a concrete result class."""

    def has(method):
        found = owner(kind, method)
        return issubclass(found, Result) and found not in (Result, Report, Verdict)

    forms = {
        "text": has("__str__") or (has("_lines_") and owner(kind, "__str__") is Result),
        "JSON": has("to_dict") or (has("_json_") and issubclass(kind, Report)),
    }
    return [form for form, present in forms.items() if not present]


def test_every_result_has_its_own_text_and_json():
    for module in pkgutil.walk_packages(pp.__path__, "perpend."):
        if module.name != "perpend.__main__":
            import_module(module.name)
    kinds = {kind for kind in subclasses(Result) if kind.__module__.startswith("perpend.")}
    kinds = {kind for kind in kinds - {Report, Verdict} if not isabstract(kind)}
    kinds -= {Model, *subclasses(Model)}  # A model is written in a file format, and not as JSON.
    assert {pp.Explanation, pp.Posterior, pp.Selection, Adjustment} <= kinds
    assert {kind.__name__: lacks(kind) for kind in kinds if lacks(kind)} == {}
    assert lacks(type("Bare", (frozenset, Result), {})) == ["text", "JSON"]
    assert lacks(type("Bare", (Report,), {})) == ["text", "JSON"]


@pytest.mark.parametrize("latent", ["", "c,m"])
@pytest.mark.parametrize(
    ("command", "kind", "x"), [("adjust", Adjustment, "t"), ("separators", Separators, "c")]
)
def test_a_result_is_what_its_command_prints(perpend, command, kind, x, latent):
    result = kind(pp.graph(BOTH_WAYS, latent=latent.split(",") if latent else ()), x, "o")
    arguments = command, BOTH_WAYS, x, "o", "--latent", latent
    for _ in range(2):  # Reading a result does not use it up.
        assert f"{result}\n" == perpend(*arguments).out
        assert result.to_dict() | {"warnings": []} == json.loads(perpend(*arguments, "--json").out)


def test_the_frame_and_the_picture_of_adjustment_sets():
    result = Adjustment(pp.graph(BOTH_WAYS), "t", "o", cost={"c": 3})
    frame = result.to_frame()
    assert frame.to_dict("list") == {"nodes": [("c",), ("m",)], "size": [1, 1], "cost": [3, 1]}
    assert frame.attrs["complete"]
    assert not result.to_frame(limit=1).attrs["complete"]
    assert "{m} is a valid adjustment set" in repr(pp.draw(result))


def test_minimal_sets_are_found_only_as_they_are_read():
    g = pp.graph([edge for k in range(60) for edge in pp.graph(f"x -> a{k} -> b{k} -> y").edges])
    result = Separators(g, "x", "y")  # It has 2**60 minimal separators.
    values = result.to_dict()
    assert (len(values["smallest"]), len(values["minimal"]), values["complete"]) == (60, 50, False)


@pytest.mark.parametrize("kind", [Adjustment, Separators])
def test_a_bad_cost_is_refused_at_once(kind):
    with pytest.raises(pp.PerpendError, match="The cost of m is inf"):
        kind(pp.graph(BOTH_WAYS), "t", "o", cost={"m": math.inf})


def test_a_design_can_be_read_again():
    result = Design(["a ⊥ b | c"], (), None, False)
    for _ in range(2):
        assert [found["kind"] for found in result.to_dict()["graphs"]] == ["dag", "undirected"]


@pytest.mark.parametrize(
    ("make", "shown"),
    [
        (lambda g: pp.independencies(g), "statements: a ⊥ b"),
        (lambda g: pp.independencies(g, "local"), "statements: a ⊥ b"),
        (lambda g: pp.independencies(g, "all"), "statements: a ⊥ b"),
        (lambda g: pp.cliques(g), "cliques: {a, b, c}"),
        (lambda g: pp.adjustment_sets(g, "a", "c"), "adjustment sets: {}"),
        (lambda g: pp.equivalent_dags(g), "DAGs: a → c, b → c"),
        (lambda g: pp.moral_losses(g), "losses: a ⊥ b is lost to a — b, because of c"),
        (lambda g: pp.graphs_for("a ⊥ b", nodes="c"), "graphs: a → c, b → c"),
        (lambda g: pp.compare(g, pp.moralize(g)).lost, "lost statements: a ⊥ b"),
        (lambda g: pp.compare(pp.moralize(g), g).gained, "gained statements: a ⊥ b"),
    ],
)
def test_a_lazy_list_shows_its_items_and_keeps_them(make, shown):
    listed = make(pp.graph("a -> c <- b"))
    assert repr(listed) == f"<iterator of {shown}>"
    assert len(list(listed)) == 1
