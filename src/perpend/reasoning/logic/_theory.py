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
    """The claims as triplets, with the closure of those that claim independence."""

    def __init__(self, claims: Sequence[Claim], variables: Variables, positive: bool) -> None:
        one_of(positive, (True, False))
        self.variables, self.positive = variables, positive
        independent = [variables.triplet(claim) for claim in claims if claim.independent]
        dependent = [variables.triplet(claim) for claim in claims if not claim.independent]
        self.independent = list(dict.fromkeys(independent))
        self.dependent = list(dict.fromkeys(dependent))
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
    """Lines to put in a message. In a plain string, their line breaks would be escaped."""

    def __str__(self) -> str:
        return "\n".join(self)
