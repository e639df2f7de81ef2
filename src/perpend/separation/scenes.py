"""The pictures of verdicts, paths and blankets. A large graph is shown only where it matters."""

from collections.abc import Iterable, Sequence
from itertools import islice

from perpend._support.names import show
from perpend.graphs import Core, Graph, Question, Scene, ask, core_of, graph, graph_scene
from perpend.graphs.arrays import PARENTS, neighbours
from perpend.messages import Text
from perpend.separation._blanket import Blanket
from perpend.separation._explain import Explanation
from perpend.separation._path import Path, Step, ways_down
from perpend.separation._paths import list_paths

_LONGEST, _MOST_PATHS, _MOST_NOTES = 30, 4, 6


def _decides(step: Step) -> bool:
    return step.observed is not None or step.role == "collider"


def deciding_nodes(path: Path) -> list[str]:
    """Its nodes, or of a long one its ends and the places that decide."""
    nodes = path.nodes
    if len(nodes) <= _LONGEST:
        return list(nodes)
    deciding = (place for place, step in enumerate(path.steps, 1) if _decides(step))
    around = [name for place in islice(deciding, 5) for name in nodes[place - 1 : place + 2]]
    return [*nodes[:4], *nodes[-4:], *around]


def _with_parents(core: Core, step: Step) -> list[str]:
    """The step's node; and of a collider two parents, so that it is seen to be a collider."""
    if step.role != "collider":
        return [step.node]
    parents = neighbours(core.csr, core.index[step.node], PARENTS)
    return [step.node, *core.named(parents[:2])]


def question_scene(question: Question, title: object, *more: Iterable[str]) -> Scene:
    """The graph with X, Y and the given nodes marked. Of a large graph, `more` nodes are kept."""
    core = question.core
    x, y, given = map(core.named, (question.x, question.y, question.given))
    scene = Scene.around(core, x, y, *more, given, core.named(core.selected))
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
    scene = question_scene(question, title, *map(deciding_nodes, paths), *short, stopping, more)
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


def paths_to_show(result: Explanation) -> Sequence[Path]:
    """All paths if they are few; else an open one, or two that are blocked."""
    if result.paths is not None and len(result.paths) <= _MOST_PATHS:
        return result.paths
    every = list_paths(result._question, result._evidence, result._inside, open_only=False)
    return [result.witness] if result.witness else list(islice(every, 2))


def verdict_scene(result: Explanation) -> Scene:
    """The picture of an explanation: a few paths, with notes on the nodes that decide."""
    question, witness, paths = result._question, result.witness, paths_to_show(result)
    scene = paths_scene(question, question.verdict(result.separated), paths, result.stops)
    if not witness and len(paths) > 1 and result.paths != tuple(paths):
        scene.notes.insert(0, Text("draw.some_paths"))
    if witness and (result.paths is None or len(result.paths) > len(paths)):
        scene.notes.insert(0, Text("draw.one_path"))
    steps = [step for path in paths for step in path.steps if step.open == path.open]
    deciding = filter(_decides, [*result.stops, *steps])
    scene.notes[:0] = islice(dict.fromkeys(deciding), _MOST_NOTES)
    return scene


def blanket_scene(result: Blanket) -> Scene:
    """The picture of a blanket. One that was unpickled has only the paths to its members."""
    ties = (name for nodes, _ in result._ties for name in nodes[:_LONGEST])
    steps = (
        step for nodes, marks in result._ties for step in zip(nodes, marks, nodes[1:], strict=False)
    )
    core = result._core or core_of(graph(steps, nodes=result.node))
    scene = Scene.around(core, [result.node], result.roles, ties)
    scene.title = Text("draw.blanket", node=show(result.node))
    scene.mark([result.node], "asked")
    for name, role in result.roles.items():
        scene.mark([name], role, Text(f"member.{role}"))
    for nodes, marks in result._ties:
        scene.trace(nodes, marks, "strong")
    if hidden := len(result - scene.nodes.keys()):
        scene.notes.append(Text("draw.members", count=hidden))
    return scene


def both_ends(nodes: Sequence[str]) -> list[str]:
    """The nodes of a path, or only the first and last few of a long one."""
    return list(nodes if len(nodes) <= _LONGEST else [*nodes[:6], *nodes[-6:]])


def path_scene(path: Path) -> Scene:
    """The picture of one path."""
    core, ends = path._core, path._positions[[0, -1]].tolist()
    given = [node for node in path._evidence.conditioned.tolist() if node not in core.selected_set]
    title = Text("draw.open_path" if path.open else "draw.blocked_path")
    return paths_scene(Question(core, ends[:1], ends[1:], given), title, [path])


def posed_scene(
    graph: Graph, x: str, y: str | None, given: Sequence[str], title: object = ""
) -> Scene:
    """A question without its answer; with no `y`, about the node `x`."""
    if y is not None:
        return question_scene(ask(core_of(graph), x, y, given), title)
    scene = graph_scene(graph, title)
    scene.mark([x], "asked")
    return scene
