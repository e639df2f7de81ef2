"""A practice question for the page, which learns the answer only with a reply."""

from typing import Any

from perpend import drawing
from perpend.graphs import plain_text
from perpend.messages import Text
from perpend.practice import exercise
from perpend.separation.scenes import posed_scene


def page_of(seed: int, number: int, reply: str) -> dict[str, Any]:
    posed = exercise(seed, number)
    graph = posed.graph
    scene = posed_scene(graph, posed.x, posed.y, posed.given)
    shown = {
        "question": str(posed.question()),
        "choices": None if posed.y else sorted(set(graph.nodes) - {posed.x}),
        "picture": drawing.draw(posed.solution() if reply else scene).svg,
        "text": plain_text(graph),
        "ask": {"x": [posed.x], "y": [posed.y] if posed.y else [], "given": posed.given},
    }
    if not reply:
        return shown
    right = posed.is_right(reply)
    said = {
        "said": Text("quiz.right" if right else "quiz.wrong"),
        "solution": posed.solution(),
        "lesson": posed.lesson(),
    }
    return shown | {"right": right} | {key: str(value) for key, value in said.items()}
