"""Claims of independence and dependence, each checked against a graph."""

from collections.abc import Iterable
from typing import Any

from perpend._support.results import Depiction, Report
from perpend.errors import PerpendError
from perpend.graphs import Claim, Graph, ask, graph_notes, queryable_core
from perpend.graphs.arrays import work_of
from perpend.messages import Text, aligned
from perpend.separation import BadQuestion, Explanation, separated_many

_SMALL_GRAPH = 1_000
_SMALL_JOB = 100_000
_MOST_EXPLAINED = 5


class CheckedClaims(Report):
    """Which claims hold in a graph. `claims` maps the number of a line to the claim on it."""

    def __init__(self, g: Graph, claims: dict[int, Claim]) -> None:
        if not claims:
            raise PerpendError(Text("claims.none"))
        self._graph, self._core, self._claims = g, queryable_core(g), claims
        self._separated = dict(zip(claims, self._verdicts(), strict=True))
        self._false = [line for line in claims if not self._is_true(line)]

    @property
    def holds(self) -> bool:
        """Whether every claim is true."""
        return not self._false

    def _is_true(self, line: int) -> bool:
        return self._claims[line].independent == self._separated[line]

    def _verdicts(self) -> list[bool]:
        """Use the compiled batch kernel, unless loading it would take longer than the whole job."""
        size = work_of(self._core.csr)
        if size <= _SMALL_GRAPH and size * len(self._claims) <= _SMALL_JOB:
            return [self._explain(line).separated for line in self._claims]
        x, y, given, _ = zip(*self._claims.values(), strict=True)
        try:
            verdicts: list[bool] = separated_many(self._graph, x, y, given).tolist()
        except BadQuestion as fault:
            place, cause = fault.args
            line = list(self._claims)[place]
            raise PerpendError(Text("place.line", line=line, cause=cause)) from None
        return verdicts

    def _explain(self, line: int) -> Explanation:
        claim = self._claims[line]
        try:
            return Explanation(ask(self._core, claim.x, claim.y, claim.given))
        except PerpendError as error:
            raise PerpendError(Text("place.line", line=line, cause=error)) from None

    def _json_(self, limit: int) -> dict[str, object]:
        return {
            "holds": self.holds,
            "rule": self._core.rule,
            "results": [self._claim_json(line) for line in self._claims],
            "notes": [str(note) for note in graph_notes(self._core)],
        }

    def _claim_json(self, line: int) -> dict[str, Any]:
        claim, separated = self._claims[line], self._separated[line]
        return {
            "line": line,
            "x": claim.x,
            "y": claim.y,
            "given": claim.given,
            "claim": "independent" if claim.independent else "dependent",
            "separated": separated,
            "path": None if separated else self._explain(line).path,
            "holds": self._is_true(line),
        }

    def _lines_(self, limit: int) -> Iterable[object]:
        truth = {True: str(Text("claims.holds")), False: str(Text("claims.false"))}
        verdict = {True: str(Text("claims.separated")), False: str(Text("claims.connected"))}
        header = [Text(f"claims.column.{name}") for name in ("line", "claim", "graph", "statement")]
        rows = (
            (line, truth[self._is_true(line)], verdict[self._separated[line]], claim)
            for line, claim in self._claims.items()
        )
        lines: list[object] = [*aligned([header, *rows], indent=0), ""]
        for line in self._false[:_MOST_EXPLAINED]:
            lines += [Text("claims.why", line=line, reason=self._explain(line)), ""]
        if len(self._false) > _MOST_EXPLAINED:
            lines.append(Text("claims.unexplained", shown=_MOST_EXPLAINED))
        total = Text(
            "claims.total",
            rule=Text(f"rule.{self._core.rule}"),
            true=len(self._claims) - len(self._false),
            false=len(self._false),
        )
        return [*lines, *graph_notes(self._core), total]

    def _picture_(self) -> Depiction:
        return self._graph._picture_()
