"""Record what a release promises, for `tests/test_release.py` to hold later versions to.

Run it once for each release, with that release installed. It writes a folder beside this file,
which is committed and never changed:

    python tests/releases/record.py
"""

import contextlib
import dis
import inspect
import io
import json
import pickle
import shlex
import warnings
from pathlib import Path
from unittest import mock

import click
import numpy as np
import pandas as pd

import perpend as pp
from perpend.cli import main
from perpend.cli._main import perpend as commands
from perpend.explorer import _app

GRAPH_SUFFIXES = ["dagitty", "dot", "gml", "graphml", "tetrad", "csv", "tsv"]
MODEL_SUFFIXES = ["bif", "bif.gz", "xmlbif", "net", "xdsl", "uai"]

COMMAND_LINES = [
    'check asia "tub ⊥ smoke | dysp" --moral',
    'check asia "tub ⊥ smoke"',
    'check hmm-50 "x1 ⊥ x50 | z20"',
    "check asia --file claims.txt",
    "paths asia tub bronc --given xray",
    "blanket asia lung --latent either",
    "moralize asia --cliques --lost",
    "independencies asia",
    "separators asia smoke dysp",
    "separators asia smoke dysp --latent lung,either",
    "adjust asia lung dysp",
    "adjust asia lung dysp --given either",
    "adjust asia lung dysp --given tub",
    'adjust "smoke -> lung; smoke <-> lung" smoke lung',
    "project asia --latent smoke,either",
    'compare "tub -> lung -> xray" "tub -> lung <- xray"',
    "compare asia --list",
    'prove "x ⊥ w" --from "x ⊥ y" --from "x ⊥ w | y"',
    'prove "x ⊥ w" --from "x ⊥ y"',
    'design "A ⊥ C | B, D" "B ⊥ D | A, C"',
    "info asia --tables --markov",
    'verify asia "tub ⊥ smoke | dysp" --tables',
    'verify collider --against "quake -> shake -> truck"',
    "infer asia --given xray=yes",
    "infer asia lung tub --joint",
    "infer asia lung --method loopy",
    "infer asia lung --method gibbs",
    "infer asia xray --conditional --given either=yes",
    "convert asia --to dot",
    "convert asia converted.xdsl",
    "draw asia",
    "draw asia drawn.svg",
    "quiz --answers",
    "sample asia -n 3",
    "columns mixed.csv",
    'test sample.csv "smoke ⊥ lung | xray"',
    'test "smoke -> lung; bronc -> dysp" sample.csv',
    "learn sample.csv",
    "select mixed.csv --target ill --resamples 10 --compare",
]


def mixed_frame():
    """Numbers, categories and blanks. `ill` depends on `age` and `ward` alone."""
    rng = np.random.default_rng(0)
    age, ward = rng.normal(50, 10, 300).round(1), rng.choice(["east", "north", "west"], 300)
    risk = (age - 50) / 5 + 3 * (ward == "east") - 1 + rng.logistic(size=300)
    return pd.DataFrame(
        {
            "patient_id": np.arange(300),
            "age": np.where(rng.random(300) < 0.05, np.nan, age),
            "months": (12 * age + rng.normal(0, 20, 300)).round(1),
            "ward": np.where(rng.random(300) < 0.05, None, ward),
            "noise": rng.normal(size=300).round(2),
            "coin": rng.choice(["heads", "tails"], 300),
            "ill": np.where(risk > 0, "yes", "no"),
        }
    )


def parameters_of(function):
    """Each as `name KIND` or `name KIND = default`, in order."""
    return [
        f"{each.name} {each.kind.name}"
        + ("" if each.default is each.empty else f" = {each.default!r}")
        for each in inspect.signature(function).parameters.values()
    ]


def python_surface():
    """The parameters of each public function and method, and None for classes and properties."""
    surface = {}
    for name in pp.__all__:
        value = getattr(pp, name)
        if not inspect.isclass(value):
            surface[name] = parameters_of(value)
            continue
        surface[name] = parameters_of(value) if name == "BlanketSelector" else None
        own = [base for base in value.__mro__ if base.__module__.startswith("perpend")]
        for member in dir(value):
            defined = any(member in vars(base) for base in own)
            if member in ("__len__", "__iter__", "__getitem__", "__bool__"):
                surface[f"{name}.{member}"] = None
            elif not member.startswith("_") and defined:
                found = getattr(value, member)
                surface[f"{name}.{member}"] = parameters_of(found) if callable(found) else None
        for base in own:
            for field in [*inspect.get_annotations(base), *attributes_set_by(base)]:
                if not field.startswith("_"):
                    surface.setdefault(f"{name}.{field}")
    return dict(sorted(surface.items()))


def attributes_set_by(kind):
    """The names that the methods of a class assign to `self`."""
    return [
        step.argval
        for method in vars(kind).values()
        if inspect.isfunction(method)
        for step in dis.get_instructions(method)
        if step.opname == "STORE_ATTR"
    ]


def command_options():
    """For each command, whether each spelling of an option takes a value, and may be repeated."""

    def described(option):
        return "flag" if option.is_flag else "values" if option.multiple else "value"

    context = click.Context(commands)
    named = {name: commands.get_command(context, name) for name in commands.list_commands(context)}
    return {
        name: {
            spelling: described(option)
            for option in command.params
            if isinstance(option, click.Option)
            for spelling in option.opts
        }
        for name, command in {"perpend": commands, **named}.items()
    }


def output_of(line):
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
        main(shlex.split(line))
    return out.getvalue()


def json_keys(line):
    """The path to every key, with `*` for a key that is the name of a node, column or state."""
    names = {*pp.example("asia").nodes, *mixed_frame().columns, "yes", "no"}

    def paths(value, above):
        if isinstance(value, list):
            for item in value:
                yield from paths(item, f"{above}[]")
        elif isinstance(value, dict):
            for key, item in value.items():
                yield (path := f"{above}.{'*' if key in names else key}")
                yield from paths(item, path)

    return sorted(set(paths(json.loads(output_of(f"{line} --json")), "")))


def explorer_routes():
    """Each route's method and path. Nothing is served: the application is only built."""
    with mock.patch.object(_app, "Starlette") as starlette:
        _app.application(mock.Mock())
    routes = starlette.call_args.kwargs["routes"]
    return sorted(
        f"{method} {route.path}"
        for route in routes
        for method in route.methods - {"HEAD"}
        if "." not in route.path
    )


def write_files():
    """In the working directory. Gives what the same release reads from each graph's file."""
    graph = pp.graph('吸烟 -> "lung cancer" -> xray; 吸烟 <-> xray; gene -> 吸烟', latent="gene")
    model = pp.example_model("asia")
    graphs = {}
    for suffix in GRAPH_SUFFIXES:
        pp.write(graph, f"graph.{suffix}")
        graphs[f"graph.{suffix}"] = pp.read_graph(f"graph.{suffix}").to_dict()
    for suffix in MODEL_SUFFIXES:
        pp.write(model, f"model.{suffix}")
    for suffix in ("mar", "pr"):
        pp.write(pp.infer(model, {"xray": "yes"}), f"answer.{suffix}")
    output_of("sample asia -n 300 --output sample.csv")
    mixed_frame().to_csv("mixed.csv", index=False)
    Path("claims.txt").write_text("smoke ⊥ xray | lung\ntub ⊥ lung | xray\n", encoding="utf-8")
    return graphs


def write_selector():
    """Gives what the selector said before it was pickled."""
    frame = pd.read_csv("mixed.csv")
    selector = pp.BlanketSelector(20).fit(frame.drop(columns="ill"), frame["ill"])
    Path("selector.pickle").write_bytes(pickle.dumps(selector, protocol=5))
    return {
        "support": selector.get_support().tolist(),
        "frequency": selector.frequency_.tolist(),
        "parameters": selector.get_params(),
        "selection": selector.selection_.to_dict(),
    }


def record():
    folder = Path(__file__).parent / pp.__version__
    folder.mkdir()
    pp.set_language("en")
    with contextlib.chdir(folder), warnings.catch_warnings(action="ignore"):
        promises = {
            "python": python_surface(),
            "options": command_options(),
            "routes": explorer_routes(),
            "graphs": write_files(),
            "selector": write_selector(),
            "json": {line: json_keys(line) for line in COMMAND_LINES},
        }
        for made in ("converted.xdsl", "drawn.svg"):
            Path(made).unlink()
        text = json.dumps(promises, indent=1, ensure_ascii=False)
        Path("promises.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    record()
