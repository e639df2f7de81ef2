"""The result of `audit`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

from perpend._support.frames import frame_of
from perpend._support.results import Result
from perpend.graphs import Statement, chain
from perpend.messages import Listing, Text

_KINDS = ("fails", "idle", "accident")
_MOST_FINDINGS = 20


@dataclass(frozen=True, slots=True)
class Finding:
    """One place where a model's numbers and a graph disagree.

    Attributes
    ----------
    kind : str
        With "fails", the graph implies the statement, and the numbers deny it. With "idle", an edge
        does nothing. With "accident", the statement holds only by these numbers. The last two are
        violations of faithfulness.
    statement : Statement
        The conditional independence that was measured.
    gap : float
        Its gap in the model.
    edge : tuple or None
        The idle edge, as ``(a, mark, b)``.
    table : str or None
        For a failure, the CPT or factor to blame, as it stands in the model's formula.

    Examples
    --------
    >>> import perpend as pp
    >>> finding = pp.audit(pp.example_model("collider"), pp.graph("quake -> shake -> truck"))[0]
    >>> finding.kind, finding.table
    ('fails', 'p(shake | quake, truck)')
    """

    kind: str
    statement: Statement
    gap: float
    edge: tuple[str, str, str] | None
    table: str | None

    def to_dict(self) -> dict[str, Any]:
        """The finding as JSON values.

        Returns
        -------
        dict
            The keys of the statement, and ``kind``, ``gap``, ``edge`` and ``table``.
        """
        return self.statement.to_dict() | {
            "kind": self.kind,
            "gap": self.gap,
            "edge": self.edge and list(self.edge),
            "table": self.table,
        }

    def __str__(self) -> str:
        if self.edge:
            edge = chain(self.edge[::2], self.edge[1:2])
            return str(Text("finding.idle", edge=edge, statement=self.statement))
        if self.table:
            return str(
                Text("finding.fails", statement=self.statement, gap=self.gap, factor=self.table)
            )
        return str(self.statement)


class Audit(Sequence[Finding], Result):
    """Where a model's numbers and a graph disagree, as `audit` gives it.

    It is a sequence of `Finding`: the failures, worst first, then the idle edges, then the
    accidents. Like a list, it is true when it is not empty.

    Attributes
    ----------
    fits : bool or None
        Whether every statement that the graph implies holds. None if that could not be settled.

    Examples
    --------
    >>> import perpend as pp
    >>> result = pp.audit(pp.example_model("collider"), pp.graph("quake -> shake -> truck"))
    >>> result.fits, [finding.kind for finding in result]
    (False, ['fails', 'accident'])
    """

    def __init__(self, findings: list[Finding], notes: list[Text], complete: bool) -> None:
        self._findings, self._notes, self._complete = findings, notes, complete

    @property
    def fits(self) -> bool | None:
        """Whether no statement of the graph fails. None if that could not be settled."""
        if any(finding.kind == "fails" for finding in self):
            return False
        return True if self._complete else None

    @overload
    def __getitem__(self, place: int) -> Finding: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Finding]: ...
    def __getitem__(self, place: int | slice) -> Finding | Sequence[Finding]:
        return self._findings[place]

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._findings)

    def __len__(self) -> int:
        return len(self._findings)

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values.

        Returns
        -------
        dict
            The keys are ``fits``, ``findings`` and ``notes``.
        """
        findings = [finding.to_dict() for finding in self]
        return {"fits": self.fits, "findings": findings, "notes": list(map(str, self._notes))}

    def to_frame(self) -> Any:
        """The findings as a pandas data frame, one a row.

        Returns
        -------
        pandas.DataFrame
            The columns are the attributes of a `Finding`, with the statement as text.
        """
        return frame_of(
            {
                "kind": [finding.kind for finding in self],
                "statement": [str(finding.statement) for finding in self],
                "gap": [finding.gap for finding in self],
                "edge": [finding.edge for finding in self],
                "table": [finding.table for finding in self],
            }
        )

    def __repr__(self) -> str:
        return f"<Audit: {len(self):,} findings>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines_(_MOST_FINDINGS)))

    def _lines_(self, limit: int) -> list[object]:
        verdict = {True: "fits", False: "misfits", None: "unsure"}[self.fits]
        lines: list[object] = [Text(f"audit.{verdict}")]
        for kind in _KINDS:
            if found := [finding for finding in self if finding.kind == kind]:
                shown = _first_for_each_pair(found) if kind == "accident" else found
                listed = Listing(shown, len(found), limit or len(found))
                lines += [Text(f"audit.{kind}"), *listed.rows()]
        return lines + self._notes


def _first_for_each_pair(accidents: list[Finding]) -> list[Finding]:
    """The accidents of a pair of nodes mostly have one cause, so the first stands for them all."""
    firsts: dict[frozenset[str], Finding] = {}
    for finding in accidents:
        firsts.setdefault(finding.statement.x | finding.statement.y, finding)
    return list(firsts.values())
