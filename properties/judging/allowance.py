"""How far a floating-point answer may be from the oracle's, and the verdict that follows."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from stochcheck.oracle.arithmetic import Array
from stochcheck.properties.judging.outcome import Outcome, Parts, Verdict, Wrong

SAFETY = 1000  # stable methods stay under 30 eps κ
HOPELESS = 0.01  # a relative allowance past this judges nothing

EPS = {"float64": 2.0**-52, "float32": 2.0**-23}
_TINY = {"float64": 1e-300, "float32": 1e-35}  # errors below this are underflow


@dataclass(frozen=True)
class Accuracy:
    """A sound method errs by about eps · kappa · unit.

    `unit` broadcasts against the result, or is a list with one such unit for each part.
    """

    unit: Any
    kappa: Any = 1.0

    def can_judge(self, precision: str) -> bool:
        """Whether the problem is conditioned well enough for an answer to mean something."""
        return bool(SAFETY * EPS[precision] * np.max(self.kappa) <= HOPELESS)

    def allowances(self, expected: Parts, precision: str) -> list[tuple[Array, Array]]:
        """For each part, the errors past which an entry is imprecise, and wrong."""
        eps, kappa = EPS[precision], np.maximum(self.kappa, 1.0)
        fine = SAFETY * eps * kappa
        coarse = np.maximum(fine, math.sqrt(eps))
        units = self.unit if isinstance(self.unit, list) else [self.unit] * len(expected)
        return [
            (
                np.broadcast_to(unit * fine + _TINY[precision], part.shape),
                np.broadcast_to(unit * coarse + _TINY[precision], part.shape),
            )
            for unit, part in zip(units, expected, strict=True)
        ]


EXACT = Accuracy(unit=0.0)
HOPELESSLY_CONDITIONED = Accuracy(unit=0.0, kappa=math.inf)


def compare(
    got: Parts, expected: Parts, accuracy: Accuracy, precision: str, names: tuple[str, ...]
) -> Outcome:
    """The verdict on canonical parts, with the entry that is furthest past its allowance."""
    rulings = []
    bounds = accuracy.allowances(expected, precision)
    for name, mine, right, (fine, coarse) in zip(names, got, expected, bounds, strict=True):
        if mine.shape != right.shape:
            raise Wrong(f"{name} has shape {mine.shape}, but should have shape {right.shape}")
        errors = np.where(mine == right, 0.0, np.abs(mine - right))
        errors = np.where(np.isnan(errors), np.inf, errors)
        if (errors > coarse).any():
            severity, verdict, bound = 2, Verdict.WRONG, coarse
        elif (errors > fine).any():
            severity, verdict, bound = 1, Verdict.IMPRECISE, fine
        else:
            severity, verdict, bound = 0, Verdict.PASSED, fine
        at = np.unravel_index(np.argmax(errors / bound), errors.shape)
        problem = ""
        if severity:
            index = [int(i) for i in at] or ""
            problem = f"{name}{index} is {mine[at]:.15g}, but should be {right[at]:.15g}"
        outcome = Outcome(verdict, problem, error=float(errors[at]), allowance=float(bound[at]))
        rulings.append((severity, outcome))
    return max(rulings, key=lambda ruling: (ruling[0], ruling[1].ratio))[1]
