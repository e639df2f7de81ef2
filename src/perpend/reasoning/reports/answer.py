"""The answer to one question, with what it means for distributions."""

from collections.abc import Iterable

from perpend._support.results import Depiction, Report
from perpend.graphs import Claim, Graph
from perpend.messages import Text
from perpend.reasoning._moral_route import moral_route, step_lines
from perpend.separation import explain


class Answer(Report):
    """The explanation of a claim and, with `moral`, the same verdict from the moral graph."""

    def __init__(self, g: Graph, claim: Claim, moral: bool = False) -> None:
        self._claim = claim
        self._explanation = explain(g, claim.x, claim.y, claim.given)
        self._route = moral_route(g, claim.x, claim.y, claim.given) if moral else None

    def _lines_(self, limit: int) -> Iterable[object]:
        lines: list[object] = [self._explanation]
        if self._route is not None:
            lines += ["", Text("route.title"), *step_lines(self._route), ""]
        outcome = "separated" if self._explanation.separated else "connected"
        lines.append(Text(f"meaning.{outcome}"))
        if not self._claim.independent:
            lines.append(Text(f"meaning.claim.{outcome}"))
        return lines

    def _json_(self, limit: int) -> dict[str, object]:
        values = self._explanation.to_dict()
        if self._route is not None:
            values["moral_route"] = self._route.to_dict()
        return values

    def _picture_(self) -> Depiction:
        return (self._explanation if self._route is None else self._route)._picture_()
