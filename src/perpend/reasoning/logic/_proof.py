"""Turn a derivation in the closure into a proof by the rules as textbooks state them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from perpend.graphs import Statement
from perpend.messages import Listing, Text, aligned
from perpend.reasoning.logic._closure import Closure
from perpend.reasoning.logic._triplets import Triplet, Variables, bits, ordered


@dataclass(frozen=True, slots=True)
class ProofStep:
    """One line of a proof from `implies`. Symmetry is used without mention.

    Attributes
    ----------
    statement : Statement
        What the line states.
    rule : str
        One of "premise", "assumption", "decomposition", "weak union", "contraction" and
        "intersection".
    uses : tuple of int
        The numbers, from 1, of the lines that the rule is applied to.

    Examples
    --------
    >>> import perpend as pp
    >>> step = pp.implies("a ⊥ b, c", "a ⊥ b | c").proof[-1]
    >>> step.rule, step.uses
    ('weak union', (1,))
    """

    statement: Statement
    rule: str
    uses: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        """The line as JSON values.

        Returns
        -------
        dict
            The keys are those of a `Statement`, with ``rule`` and ``uses``.
        """
        return self.statement.to_dict() | {"rule": self.rule, "uses": list(self.uses)}


def proof_lines(steps: Sequence[ProofStep]) -> list[str]:
    rows = []
    for number, step in enumerate(steps, 1):
        rule = Text(f"proof.{step.rule.replace(' ', '_')}")
        lines = Listing(step.uses, len(step.uses))
        why = Text("proof.applied", rule=rule, lines=lines) if step.uses else rule
        rows.append((f"{number}.".rjust(len(str(len(steps))) + 1), step.statement, why))
    return aligned(rows)


class _Line(NamedTuple):
    spelt: Triplet
    rule: str
    uses: tuple[Triplet, ...] = ()


class Prover:
    """Writes proofs. `closure` must be that of the `premises` and the `assumption`."""

    def __init__(
        self, closure: Closure, premises: Iterable[Triplet], assumption: Triplet | None = None
    ) -> None:
        self._closure = closure
        self._lines: dict[Triplet, _Line] = {}
        for premise in premises:
            self._write(premise, "premise")
        if assumption is not None:
            self._write(assumption, "assumption")

    def proof(self, goal: Triplet, variables: Variables) -> tuple[ProofStep, ...]:
        """The lines that a `goal` in the closure needs."""
        self._establish(goal)
        needed = {ordered(*goal)}
        for key, line in reversed(self._lines.items()):
            if key in needed:
                needed.update(line.uses)
        number = {key: n for n, key in enumerate(filter(needed.__contains__, self._lines), 1)}
        return tuple(
            ProofStep(
                variables.statement(goal if key == ordered(*goal) else self._lines[key].spelt),
                self._lines[key].rule,
                tuple(number[used] for used in self._lines[key].uses),
            )
            for key in number
        )

    def _write(self, triplet: Triplet, rule: str, *uses: Triplet) -> None:
        line = _Line(triplet, rule, tuple(ordered(*used) for used in uses))
        self._lines.setdefault(ordered(*triplet), line)

    def _establish(self, goal: Triplet) -> None:
        """Prove `goal`. Each recursive call splits a side, so the depth is small."""
        if self._read_off(goal):
            return
        if len(bits(goal[0] | goal[1])) == 2:
            self._follow_reasons(goal)
            return
        x, first, second, z = self._split(goal)
        self._establish((x, first, z))
        self._establish((x, second, z | first))
        self._write((x, first | second, z), "contraction", (x, first, z), (x, second, z | first))

    def _split(self, goal: Triplet) -> tuple[int, int, int, int]:
        """Split Y for contraction, if possible so that a line already covers one part.

        Returns X, the two parts of Y, and Z.
        """
        z, ways = goal[2], ((goal[0], goal[1]), (goal[1], goal[0]))
        for line in self._both_ways():
            for x, y in ways:
                part = y & line[1]
                if part and part != y and _covers(line, (x, part, z)):
                    return x, part, y ^ part, z
                if part and part != y and _covers(line, (x, part, z | y ^ part)):
                    return x, y ^ part, part, z
        x, y = max(ways, key=lambda way: way[1].bit_count())
        return x, bits(y)[0], y ^ bits(y)[0], z

    def _follow_reasons(self, goal: Triplet) -> None:
        """Prove an elementary statement from the closure's reasons."""
        stack = [goal]
        while stack:
            if self._read_off(stack[-1]):
                stack.pop()
                continue
            reason = self._closure.reasons[ordered(*stack[-1])]
            assert reason is not None
            if missing := [used for used in reason.uses if ordered(*used) not in self._lines]:
                stack.append(missing[0])
            else:
                self._write(reason.joined, reason.rule, *reason.uses)

    def _read_off(self, goal: Triplet) -> bool:
        """Derive `goal` from one line by decomposition and weak union, if that can be done."""
        if ordered(*goal) in self._lines:
            return True
        used = goal[0] | goal[1] | goal[2]
        routes = [
            (line, (line[0] & used, line[1] & used, line[2]))
            for line in self._both_ways()
            if _covers(line, goal)
        ]
        if not routes:
            return False
        line, smaller = min(routes, key=lambda route: len({*route, goal}))
        self._write(smaller, "decomposition", line)
        self._write(goal, "weak union", smaller)
        return True

    def _both_ways(self) -> Iterator[Triplet]:
        for x, y, z in self._lines:
            yield from ((x, y, z), (y, x, z))


def _covers(line: Triplet, goal: Triplet) -> bool:
    """Whether decomposition and weak union lead from `line` to `goal`."""
    (x, y, z), (a, b, c) = line, goal
    return not (a & ~x or b & ~y or z & ~c or c & ~(x | y | z))
