"""The paths between X and Y, as one result."""

from collections.abc import Iterator
from itertools import islice

from perpend._support.arguments import Nodes
from perpend._support.results import Report
from perpend.graphs import Graph, Scene, ask, queryable_core
from perpend.messages import Head, Text
from perpend.separation import Explanation, Path, path_lines, paths

_PAGE = 50
"""Paths are aligned and printed so many at a time, so that an endless list starts at once."""
_MOST_DRAWN = 12


class PathList(Report):
    """The paths between `x` and `y`, shortest first. The arguments are those of `paths`."""

    def __init__(self, g: Graph, x: Nodes, y: Nodes, given: Nodes, open_only: bool) -> None:
        self._graph, self._open_only = g, open_only
        self._question = ask(queryable_core(g), x, y, given)

    def _paths(self) -> Iterator[Path]:
        question = self._question
        x, y, given = map(question.core.named, (question.x, question.y, question.given))
        return paths(self._graph, x, y, given, open_only=self._open_only)

    def _lines_(self, limit: int) -> Iterator[object]:
        every = self._paths()
        shown = islice(every, limit or None)
        page = list(islice(shown, _PAGE))
        title = "paths.open" if self._open_only else "paths.all"
        yield Text(title if page else f"{title}.none", **self._question.message_fields())
        while page:
            yield from path_lines(page)
            page = list(islice(shown, _PAGE))
        if next(every, None) is not None:
            yield Text("cli.limit", limit=limit)
        yield from self._question.notes()

    def _json_(self, limit: int) -> dict[str, object]:
        head = Head(map(Path.to_dict, self._paths()), limit)
        notes = [str(note) for note in self._question.notes()]
        return self._question.to_dict() | {"paths": head, "complete": head.complete, "notes": notes}

    def scene(self, limit: int) -> Scene:
        """The picture of the first `limit` paths, and never of more than a dozen."""
        from perpend.separation.scenes import paths_scene

        title = self._question.verdict(Explanation(self._question).separated)
        drawn = list(islice(self._paths(), min(limit or _MOST_DRAWN, _MOST_DRAWN)))
        return paths_scene(self._question, title, drawn)

    def _picture_(self) -> Scene:
        return self.scene(0)
