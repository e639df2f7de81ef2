"""`check --file`: a file of claims, one a line, that guards a model."""

from typing import Any

from perpend.cli._inputs import read_source, source_name
from perpend.cli._output import say, say_json
from perpend.errors import PerpendError
from perpend.formats import errors_in
from perpend.graphs import Claim, Core, Graph, ask, graph_notes, parse_statements, queryable_core
from perpend.graphs.arrays import work_of
from perpend.messages import Text, table
from perpend.separation import BadQuestion, explain, separated_many

FALSE_CLAIM = 1

_SMALL_GRAPH = 1_000
_SMALL_JOB = 100_000
_MOST_EXPLAINED = 5


def check_claims(g: Graph, source: str, encoding: str | None, as_json: bool) -> int:
    core = queryable_core(g)
    with errors_in(source_name(source)):
        claims = parse_statements(read_source(source, encoding))
        if not claims:
            raise PerpendError(Text("claims.none"))
        verdicts = dict(zip(claims, _verdicts(g, claims), strict=True))
    false = [line for line, claim in claims.items() if claim.independent != verdicts[line]]
    if as_json:
        results = [_result(g, line, claim, verdicts[line]) for line, claim in claims.items()]
        notes = [str(note) for note in graph_notes(core)]
        say_json({"holds": not false, "rule": core.rule, "results": results, "notes": notes})
    else:
        say(_report(g, claims, verdicts, false))
    return FALSE_CLAIM if false else 0


def _verdicts(g: Graph, claims: dict[int, Claim]) -> list[bool]:
    """By the compiled batch kernel, unless loading it would take longer than the whole job."""
    core = queryable_core(g)
    size = work_of(core.csr)
    if size <= _SMALL_GRAPH and size * len(claims) <= _SMALL_JOB:
        for line, claim in claims.items():
            _require_sound(core, line, claim)
        return [explain(g, *claim[:3]).separated for claim in claims.values()]
    x, y, given, _ = zip(*claims.values(), strict=True)
    try:
        verdicts: list[bool] = separated_many(g, x, y, given).tolist()
    except BadQuestion as fault:
        place, cause = fault.args
        raise PerpendError(Text("place.line", line=list(claims)[place], cause=cause)) from None
    return verdicts


def _require_sound(core: Core, line: int, claim: Claim) -> None:
    try:
        ask(core, *claim[:3])
    except PerpendError as error:
        raise PerpendError(Text("place.line", line=line, cause=error)) from None


def _result(g: Graph, line: int, claim: Claim, separated: bool) -> dict[str, Any]:
    return {
        "line": line,
        "x": claim.x,
        "y": claim.y,
        "given": claim.given,
        "claim": "independent" if claim.independent else "dependent",
        "separated": separated,
        "path": None if separated else explain(g, *claim[:3]).path,
        "holds": claim.independent == separated,
    }


def _report(
    g: Graph, claims: dict[int, Claim], verdicts: dict[int, bool], false: list[int]
) -> list[object]:
    core = queryable_core(g)
    holds = [str(Text(key)) for key in ("claims.false", "claims.holds")]
    found = [str(Text(key)) for key in ("claims.connected", "claims.separated")]
    header = [Text(f"claims.column.{name}") for name in ("line", "claim", "graph", "statement")]
    rows = (
        (line, holds[claim.independent == verdicts[line]], found[verdicts[line]], claim)
        for line, claim in claims.items()
    )
    lines: list[object] = [*table([header, *rows], indent=0), ""]
    for line in false[:_MOST_EXPLAINED]:
        lines += [Text("claims.why", line=line, reason=explain(g, *claims[line][:3])), ""]
    if len(false) > _MOST_EXPLAINED:
        lines.append(Text("claims.unexplained", shown=_MOST_EXPLAINED))
    counts = {"true": len(claims) - len(false), "false": len(false)}
    return [
        *lines,
        *graph_notes(core),
        Text("claims.total", rule=Text(f"rule.{core.rule}"), **counts),
    ]
