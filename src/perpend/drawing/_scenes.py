"""The scene of each kind of answer. Of a large graph, only the part that bears on it is shown."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise
from typing import Any

import numpy as np

from perpend._support.names import show
from perpend.drawing._scene import Scene
from perpend.graphs import Core, Graph, Question, ask, edge_key, graph, way_back
from perpend.graphs.arrays import PARENTS, neighbours
from perpend.messages import Text
from perpend.reasoning import MoralGraph, MoralRoute
from perpend.separation import Blanket, Explanation, Path, Step, list_paths, ways_down

WHOLE = 60
"""A graph of more nodes is shown in part."""
_ENOUGH, _LONGEST, _MOST_PATHS, _MOST_NOTES = 24, 30, 4, 6


def _part(core: Core, *groups: Iterable[str]) -> Scene:
    """The first nodes of the groups; and, if those are few, some that are next to them."""
    if len(core.names) <= WHOLE:
        return Scene.of(core)
    kept = dict.fromkeys(name for group in groups for name in islice(group, WHOLE))
    csr = core.written_csr
    for node in [core.index[name] for name in kept]:
        beside = csr[csr[4 * node] : csr[4 * node + 4]][:3] >> 1
        kept.update(dict.fromkeys(core.named(beside) if len(kept) < _ENOUGH else ()))
    return Scene.of(core, kept)


def _telling(path: Path) -> list[str]:
    """Its nodes, or of a long one its ends and the places that decide."""
    nodes = path.nodes
    if len(nodes) <= _LONGEST:
        return list(nodes)
    deciding = (at for at, s in enumerate(path.steps, 1) if s.observed or s.role == "collider")
    around = [name for at in islice(deciding, 5) for name in nodes[at - 1 : at + 2]]
    return [*nodes[:4], *nodes[-4:], *around]


def _with_parents(core: Core, step: Step) -> list[str]:
    """A collider needs two of them, to be seen for one."""
    parents = neighbours(core.csr, core.index[step.node], PARENTS)
    return [step.node, *core.named(parents[: 2 * (step.role == "collider")])]


def question_scene(question: Question, title: object, *more: Iterable[str]) -> Scene:
    core = question.core
    x, y, given = map(core.named, (question.x, question.y, question.given))
    scene = _part(core, x, y, *more, given, core.named(core.selected))
    scene.title = title
    scene.mark(given, "observed")
    scene.mark(x, "asked", "X")
    scene.mark(y, "asked", "Y")
    return scene


def paths_scene(
    question: Question,
    title: object,
    paths: Sequence[Path],
    stops: Sequence[Step] = (),
    more: Iterable[str] = (),
) -> Scene:
    """The open paths are highlighted, and the others marked where they are blocked."""
    ways = [way for path in paths if path.open for way in ways_down(path)]
    short = (way if len(way) <= 8 else way[:3] + way[-3:] for way in ways)
    stopping = (name for step in stops for name in _with_parents(question.core, step))
    scene = question_scene(question, title, *map(_telling, paths), *short, stopping, more)
    for path in sorted(paths, key=lambda path: not path.open):
        scene.trace(path.nodes, path.marks, "open" if path.open else "")
    for way in ways:
        scene.trace(way, ["->"] * (len(way) - 1), "opens")
    for path in paths:
        scene.trace(path.nodes, path.marks, "blocked")
    # A node that stops one path and passes another would carry a mark that seems to deny that one.
    passed = {step.node for path in paths if path.open for step in path.steps}
    blockers = [step for path in paths for step in path.steps if not step.open] + list(stops)
    scene.mark((step.node for step in blockers if step.node not in passed), "blocks")
    return scene


def _exhibits(result: Explanation) -> Sequence[Path]:
    """All paths if they are few; else an open one, or two that are blocked."""
    if result.paths is not None and len(result.paths) <= _MOST_PATHS:
        return result.paths
    every = list_paths(result._question, result._evidence, result._inside, open_only=False)
    return [result.witness] if result.witness else list(islice(every, 2))


def verdict_scene(result: Explanation) -> Scene:
    question, witness, paths = result._question, result.witness, _exhibits(result)
    scene = paths_scene(question, question.verdict(result.separated), paths, result.stops)
    if not witness and len(paths) > 1 and result.paths != tuple(paths):
        scene.notes.insert(0, Text("draw.some_paths"))
    if witness and (result.paths is None or len(result.paths) > len(paths)):
        scene.notes.insert(0, Text("draw.one_path"))
    steps = [step for path in paths for step in path.steps if step.open == path.open]
    telling = (step for step in [*result.stops, *steps] if step.observed or step.role == "collider")
    scene.notes[:0] = islice(dict.fromkeys(telling), _MOST_NOTES)
    return scene


def blanket_scene(result: Blanket) -> Scene:
    ties = (name for nodes, _ in result._ties for name in nodes[:_LONGEST])
    steps = (
        step for nodes, marks in result._ties for step in zip(nodes, marks, nodes[1:], strict=False)
    )
    core = result._core or graph(steps, nodes=result.node)._core
    scene = _part(core, [result.node], result.roles, ties)
    scene.title = Text("draw.blanket", node=show(result.node))
    scene.mark([result.node], "asked")
    for name, role in result.roles.items():
        scene.mark([name], role, Text(f"member.{role}"))
    for nodes, marks in result._ties:
        scene.trace(nodes, marks, "strong")
    if hidden := len(result - scene.nodes.keys()):
        scene.notes.append(Text("draw.members", count=hidden))
    return scene


def graph_scene(graph: Graph, title: object = "", kept: Collection[str] | None = None) -> Scene:
    scene = Scene.of(graph._core, kept)
    scene.title = title
    for flag, trait in (("adjusted", "observed"), ("exposure", "asked"), ("outcome", "asked")):
        scene.mark(graph._flags[flag], trait, Text(f"tag.{flag}"))
    if isinstance(graph, MoralGraph):
        _marry(scene, graph)
    return scene


def learnt_scene(learned: Any) -> Scene:
    scene = graph_scene(learned.cpdag, Text("draw.learnt"))
    arrows = ((a, "->", b) for a, b in learned.doubtful)
    scene.edges |= {arrow: "doubtful" for arrow in arrows if arrow in scene.edges}
    return scene


def _marry(scene: Scene, moral: MoralGraph) -> None:
    for a, b in zip(*map(moral._core.named, moral._married), strict=True):
        if a in scene.nodes and b in scene.nodes:
            scene.edges[edge_key((a, "--", b))] = "married"
    edges = moral._core.named_edges(moral._part.edges)
    scene.skeleton = [edge for edge in edges if edge[0] in scene.nodes and edge[2] in scene.nodes]


def route_scenes(route: MoralRoute) -> list[Scene]:
    """The steps, on one layout."""
    question = route._question
    witness = Explanation(question).witness
    shown: Iterable[str] = route.kept
    if len(route.kept) > WHOLE:  # What joins X to Y must be in sight.
        shown = _telling(witness) if witness else _nearest(question, set(route.kept))
    first = question_scene(question, Text("draw.keep"), shown)
    if witness:
        first.trace(witness.nodes, witness.marks, "")
    dropped = first.nodes.keys() - set(route.kept)
    first.mark(dropped, "faded")
    first.edges |= {edge: "faded" for edge in first.edges if not dropped.isdisjoint(edge[::2])}
    first.skeleton = list(first.edges)

    married = first.copy(Text("draw.marry"))
    married.nodes = {name: traits for name, traits in married.nodes.items() if name not in dropped}
    married.edges = {edge: style for edge, style in first.edges.items() if style != "faded"}
    _marry(married, route.moral_graph)
    lines = married.copy(Text("draw.drop"))
    lines.edges = {edge_key((a, "--", b)): style for (a, _, b), style in married.edges.items()}

    last, deleted = lines.copy(Text("draw.delete")), set(route.deleted)
    last.mark(deleted, "faded")
    last.edges = {
        edge: style for edge, style in lines.edges.items() if deleted.isdisjoint(edge[::2])
    }
    if witness:
        left = [name for name in witness.nodes if name in last.nodes and name not in deleted]
        for a, b in pairwise(left):
            last.edges.setdefault(edge_key((a, "--", b)), "gap")
    start = set(question.core.named(question.x))
    last.mark((n for piece in route.components if start & set(piece) for n in piece), "joined")
    return [first, married, lines, last]


def _nearest(question: Question, among: set[str]) -> list[str]:
    core, found = question.core, dict.fromkeys(question.x + question.y + question.given)
    queue, csr = list(found), core.written_csr
    for node in queue:
        if len(found) >= _ENOUGH:
            break
        beside = (csr[csr[4 * node] : csr[4 * node + 4]] >> 1).tolist()
        new = [other for other in beside if other not in found and core.names[other] in among][:4]
        found.update(dict.fromkeys(new))
        queue += new
    return list(core.named(np.array(list(found))))


def _causal_path(effect: Any) -> Sequence[str]:
    """A shortest one, if there is any."""
    reached = [node for node in effect.question.y if effect._from_x[node] >= 0]
    return effect.core.named(way_back(effect._from_x, reached[0])[::-1]) if reached else ()


def _mark_effect(scene: Scene, effect: Any) -> None:
    named = effect.core.named
    for side, flag in ((effect.question.x, "exposure"), (effect.question.y, "outcome")):
        scene.mark(named(side), "asked", Text(f"tag.{flag}"))
    causal = set(named(np.flatnonzero(effect.causal)))
    tails = causal.union(named(effect.question.x))
    for (a, mark, b), style in scene.edges.items():
        if mark == "->" and a in tails and b in causal and style in ("", "blocked"):
            scene.edges[a, mark, b] = "causal"
    way = _causal_path(effect)
    scene.trace(way, ["->"] * (len(way) - 1), "causal")


def _ends(nodes: Sequence[str]) -> list[str]:
    return list(nodes if len(nodes) <= _LONGEST else [*nodes[:6], *nodes[-6:]])


def adjustment_scene(check: Any) -> Scene:
    """With the paths that are not causal: one that is open, or where they are blocked."""
    effect, why = check._effect, Explanation(check._effect.cuts.question)
    paths = [] if effect.undecided else [check.witness] if check.witness else _exhibits(why)
    stops = () if effect.undecided else why.stops
    scene = paths_scene(effect.question, check._title(), paths, stops, _ends(_causal_path(effect)))
    scene.mark(effect.core.named(effect.question.given), "observed", Text("tag.adjusted"))
    _mark_effect(scene, effect)
    for name, role in check.forbidden.items():
        scene.mark([name], "observed", Text(f"tag.{role}"))
    return scene


def obstacle_scene(obstacle: Any) -> Scene:
    nodes, effect = obstacle.path, obstacle._effect
    scene = _part(obstacle._core, _ends(nodes), _ends(_causal_path(effect)) if effect else ())
    scene.title = obstacle._title
    scene.trace(nodes, obstacle.marks, "open")
    if effect:
        _mark_effect(scene, effect)
    else:
        scene.mark([nodes[0], nodes[-1]], "asked")
    return scene


def path_scene(path: Path) -> Scene:
    core, ends = path._core, path._positions[[0, -1]].tolist()
    given = [node for node in path._evidence.conditioned.tolist() if node not in core.selected_set]
    title = Text("draw.open_path" if path.open else "draw.blocked_path")
    return paths_scene(Question(core, ends[:1], ends[1:], given), title, [path])


def verification_scene(result: Any) -> Scene:
    scene = verdict_scene(Explanation(result._question))
    scene.notes.append(Text("draw.gap", gap=result.gap))
    return scene


def posed_scene(
    graph: Graph, x: str, y: str | None, given: Sequence[str], title: object = ""
) -> Scene:
    """A question without its answer; with no `y`, about the node `x`."""
    if y is not None:
        return question_scene(ask(graph._core, x, y, given), title)
    scene = graph_scene(graph, title)
    scene.mark([x], "asked")
    return scene


def comparison_scenes(result: Any) -> list[Scene]:
    """Both graphs on one layout, with the edges that only one has."""
    cores = result._first, result._second
    keys = [set(map(edge_key, core.named_edges(core.written))) for core in cores]
    differing = sorted(name for edge in keys[0] ^ keys[1] for name in edge[::2])
    first = _part(cores[0], dict.fromkeys(differing or cores[0].names[:_ENOUGH]))
    shared = [name for name in first.nodes if name in cores[1].index]
    second = Scene.of(cores[1], None if len(cores[1].names) <= WHOLE else shared)
    for scene, other, key in ((first, keys[1], "draw.first"), (second, keys[0], "draw.second")):
        scene.title = Text(key)
        scene.edges |= {edge: "differs" for edge in scene.edges if edge not in other}
    return [first, second]
