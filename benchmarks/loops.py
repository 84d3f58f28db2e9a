"""The worst case for a tracer: plain Python loops, beside a line that no case runs."""

import math
from typing import Any


def _log_sum(terms: list[float]) -> float:
    top, total = max(terms), 0.0
    if top == -math.inf:
        return top
    for term in terms:
        total += math.exp(term - top)
    return top + math.log(total)


def _log(x: float) -> float:
    return math.log(x) if x else -math.inf


def filtered(P: Any, q0: Any, log_densities: Any) -> list[list[float]]:
    """The regime filter, in logarithms."""
    if len(P) != len(q0):
        raise ValueError("P and q0 differ in size")
    moves = [[_log(p) for p in row] for row in P.tolist()]
    law, laws = [_log(q) for q in q0.tolist()], []
    for row in log_densities.tolist():
        top = max(row)
        joint = [prior + (density - top) for prior, density in zip(law, row, strict=True)]
        total = _log_sum(joint)
        laws.append([math.exp(x - total) for x in joint])
        for j in range(len(law)):
            terms = []
            for i in range(len(law)):
                terms.append(joint[i] - total + moves[i][j])
            law[j] = _log_sum(terms)
    return laws
