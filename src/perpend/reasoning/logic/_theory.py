"""Some claims taken together, checked for contradiction."""

from collections.abc import Sequence

from perpend._support.arguments import one_of
from perpend.errors import PerpendError
from perpend.graphs import Claim
from perpend.messages import Text
from perpend.reasoning.logic._closure import Closure
from perpend.reasoning.logic._proof import Prover, proof_lines
from perpend.reasoning.logic._triplets import Triplet, Variables


class Theory:
    def __init__(self, claims: Sequence[Claim], variables: Variables, positive: bool) -> None:
        one_of(positive, (True, False))
        self.variables, self.positive = variables, positive
        self.independent, self.dependent = (
            list(dict.fromkeys(variables.triplet(c) for c in claims if c.independent == wanted))
            for wanted in (True, False)
        )
        self.closure = Closure(variables.all, positive, self.independent)
        if (denied := self.denied_in(self.closure)) is not None:
            proof = Prover(self.closure, self.independent).proof(denied, variables)
            lines = _Block(proof_lines(proof))
            statement = variables.statement(denied)
            raise PerpendError(Text("logic.contradiction", statement=statement, proof=lines))

    def denied_in(self, closure: Closure) -> Triplet | None:
        """A statement that the claims deny and the closure holds."""
        return next((triplet for triplet in self.dependent if triplet in closure), None)


class _Block(list[str]):
    def __str__(self) -> str:
        return "\n".join(self)
