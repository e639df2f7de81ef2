"""Whether one set is valid for adjustment, and why not."""

from typing import Any

from perpend._support.arguments import Nodes
from perpend._support.names import in_braces, listing
from perpend._support.results import Verdict
from perpend.graphs import GraphLike, Scene
from perpend.messages import Text
from perpend.reasoning.effects._effect import Effect
from perpend.separation import Evidence, Path, open_path, path_lines

_MOST_EXHIBITS = 5


def check_adjustment(
    g: GraphLike,
    exposure: Nodes | None = None,
    outcome: Nodes | None = None,
    given: Nodes | None = None,
) -> "AdjustmentCheck":
    """Whether adjusting for `given` gives the total effect of `exposure` on `outcome`, and why.

    By default the three are the nodes flagged exposure, outcome and adjusted.

    >>> import perpend as pp
    >>> print(pp.check_adjustment(pp.graph("t -> m -> o"), "t", "o", given="m"))
    {m} is not a valid adjustment set for the effect of t on o.
    m is a mediator, so part of the effect is blocked:
      t → m → o
    """
    return AdjustmentCheck(Effect(g, exposure, outcome, given))


class AdjustmentCheck(Verdict):
    """The result of `check_adjustment`."""

    _VERDICT = "valid"

    def __init__(self, effect: Effect) -> None:
        self._effect = effect
        self._intruders = [] if effect.undecided else effect.intruders
        question = effect.cuts.question
        evidence = Evidence(question.core, question.conditioned)
        self._witness = None if effect.undecided else open_path(question, evidence)

    @property
    def valid(self) -> bool:
        return not self.reasons

    @property
    def reasons(self) -> tuple[str, ...]:
        """First "mediator" and "descendant", for `forbidden` nodes; then "collider" if one opens
        the `path`, or else "confounding". Or "orientation" alone, for a line."""
        if self._effect.undecided:
            return ("orientation",)
        found = sorted(set(self.forbidden.values()), reverse=True)
        return (*found, self._path_fault()) if self._witness else tuple(found)

    @property
    def forbidden(self) -> dict[str, str]:
        """The given or selected nodes that no set may hold, each a "mediator" or a "descendant"."""
        return {self._effect.core.names[v]: self._effect.role(v) for v in self._intruders}

    @property
    def path(self) -> tuple[str, ...] | None:
        """The nodes of a shortest open path that is not causal, or None."""
        return self._witness.nodes if self._witness else None

    @property
    def witness(self) -> Path | None:
        """The same path, with its edges and what each inner node does."""
        return self._witness

    def _path_fault(self) -> str:
        opened = self._witness and any(step.role == "collider" for step in self._witness.steps)
        return "collider" if opened else "confounding"

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        question = self._effect.question.to_dict()
        return {
            "valid": self.valid,
            "exposure": question["x"],
            "outcome": question["y"],
            "given": question["given"],
            "selected": question["selected"],
            "reasons": list(self.reasons),
            "forbidden": self.forbidden,
            "path": self.path and list(self.path),
            "witness": self._witness and self._witness.to_dict(),
            "notes": [str(note) for note in self._notes()],
        }

    def _notes(self) -> list[Text]:
        return self._effect.notes() + self._effect.question.unused_notes()

    def _title(self) -> Text:
        given = self._effect.core.named(self._effect.question.given)
        key = "adjust.valid" if self.valid else "adjust.invalid"
        return Text(key, set=in_braces(given), **self._effect.blanks())

    def _picture_(self) -> Scene:
        from perpend.reasoning.effects._scenes import adjustment_scene

        return adjustment_scene(self)

    def __repr__(self) -> str:
        return f"<AdjustmentCheck: {self._title()}>"

    def __str__(self) -> str:
        effect = self._effect
        lines: list[object] = [self._title()]
        if self.valid:
            lines.append(Text("adjust.why_valid"))
        if effect.undecided:
            lines += effect.undecided.lines()
        for node in self._intruders[:_MOST_EXHIBITS]:
            lines += effect.exhibit_of(node).lines()
        if others := effect.core.named(self._intruders[_MOST_EXHIBITS:]):
            lines.append(Text("forbidden.others", names=listing(others)))
        if self._witness:
            lines += [Text(f"adjust.{self._path_fault()}"), *path_lines([self._witness])]
        return "\n".join(map(str, [*lines, *self._notes()]))
