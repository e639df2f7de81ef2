"""The result of `audit`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

from perpend._support.frames import frame_of
from perpend._support.results import Result
from perpend.graphs import Statement, chain
from perpend.messages import Listing, Text

_KINDS = ("fails", "idle", "accident")


@dataclass(frozen=True, slots=True)
class Finding:
    """One place where the numbers and the graph disagree."""

    kind: str
    """With "fails", the graph implies the statement, and the numbers deny it. With "idle", an
    edge does nothing. With "accident", the statement holds only by these numbers."""
    statement: Statement
    gap: float
    edge: tuple[str, str, str] | None
    """The idle edge."""
    table: str | None
    """For a failure, the table to blame, as it stands in the model's formula."""

    def to_dict(self) -> dict[str, Any]:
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
                Text("finding.fails", statement=self.statement, gap=self.gap, table=self.table)
            )
        return str(self.statement)


class Audit(Sequence[Finding], Result):
    """The findings: failures, worst first, then idle edges, then accidents. It may be empty."""

    def __init__(self, findings: list[Finding], notes: list[Text], complete: bool) -> None:
        self._findings, self._notes, self._complete = findings, notes, complete

    @property
    def fits(self) -> bool | None:
        """Whether no statement of the graph fails. None if that could not be settled."""
        return False if any(each.kind == "fails" for each in self) else self._complete or None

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
        """The result as JSON values."""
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
        return "\n".join(map(str, self._lines(20)))

    def _lines(self, most: int) -> list[object]:
        verdict = {True: "fits", False: "misfits", None: "unsure"}[self.fits]
        lines: list[object] = [Text(f"audit.{verdict}")]
        for kind in _KINDS:
            if found := [finding for finding in self if finding.kind == kind]:
                # The accidents of a pair mostly have one cause, so the first stands for them.
                firsts = {each.statement.x | each.statement.y: each for each in reversed(found)}
                shown = [
                    f
                    for f in found
                    if kind != "accident" or firsts[f.statement.x | f.statement.y] is f
                ]
                lines += [Text(f"audit.{kind}"), *Listing(shown, len(found), most).rows()]
        return lines + self._notes
