"""Practice questions, each aimed at a mistake that people make."""

from perpend.practice._exercise import Exercise, exercise
from perpend.practice._traps import TRAPS

__all__ = ["TRAPS", "Exercise", "exercise"]
