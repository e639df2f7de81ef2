"""The answer to a click: the verdict, its reason, and all that X reaches, in linear time."""

from typing import Any

from perpend import _jit
from perpend.graphs import Graph, ask, ask_from, chain, edge_key, example, queryable_core, step_edge
from perpend.messages import Listing, Text
from perpend.separation import (
    Evidence,
    Path,
    nodes_on_paths,
    open_path,
    reached_from,
    stops,
    ways_down,
)

_MOST_STEPS = 8


class Board:
    """A graph on the page, which knows its nodes and edges by their numbers."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._numbers = {edge_key(edge): number for number, edge in enumerate(graph.edges)}

    def edges_on(self, nodes: Any, marks: Any) -> list[int]:
        """Where a line was oriented for the answer, the line."""
        numbers, found = self._numbers, []
        for a, mark, b in zip(nodes, marks, nodes[1:], strict=False):
            number = numbers.get(step_edge(a, mark, b))
            found.append(numbers[edge_key((a, "--", b))] if number is None else number)
        return found

    def marks_of(self, path: Path) -> dict[str, Any]:
        edges = self.edges_on(path.nodes, path.marks)
        if not path.open:
            return {"blocked": edges, "blocks": [s.node for s in path.steps if not s.open]}
        ways = ways_down(path)
        return {
            "open": edges,
            "opens": [n for way in ways for n in self.edges_on(way, ["->"] * len(way))],
        }

    def answer(self, x: list[str], y: list[str], given: list[str]) -> dict[str, Any]:
        """`reached` has a digit for each node."""
        core = queryable_core(self.graph)
        question = ask(core, x, y, given) if y else ask_from(core, x, given)
        reached = reached_from(question)
        found: dict[str, Any] = {"reached": (reached.view("u1") + 48).tobytes().decode()}
        notes = list(map(str, question.notes()))
        if not y:
            title = Text("explore.reaches", count=found["reached"].count("1"), **question.blanks())
            return found | {"verdict": str(title), "reasons": notes}
        evidence = Evidence(core, question.conditioned)
        witness = open_path(question, evidence) if reached[question.y].any() else None
        if witness:
            steps = [step for step in witness.steps if step.role == "collider"]
            steps = list(witness.steps) if len(witness.steps) <= 3 else steps
            lead = str(Text("explore.open", path=chain(witness.nodes, witness.marks)))
            found |= self.marks_of(witness)
        else:
            steps = stops(question, evidence, nodes_on_paths(question))
            lead = str(Text("explain.stops" if steps else "explain.no_path"))
            found["blocks"] = [step.node for step in steps]
        reasons = [lead, *Listing(steps, len(steps), _MOST_STEPS).rows(0), *notes]
        verdict = str(question.verdict(witness is None))
        return found | {"separated": witness is None, "verdict": verdict, "reasons": reasons}


def warm_up() -> None:
    """Load the kernels of a click away from the server's loop, where that would stall it."""
    board = Board(example("diamond"))
    with _jit.compiling():
        for given in (["A"], ["A", "E"]):
            board.answer(["B"], ["C"], given)
