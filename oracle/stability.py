"""Whether every eigenvalue lies strictly inside the unit circle, decided without computing one."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from stochcheck.oracle import limits
from stochcheck.oracle.arithmetic import DIGITS, Array, array, working_in
from stochcheck.oracle.boundary import precise


@precise(A="n n")
def is_stable(A: Array) -> bool:
    """Whether every eigenvalue of $A$ lies strictly inside the unit circle.

    The powers of $A$ usually show it, with a bound on their rounding. Where they do not, its
    characteristic polynomial does.
    """
    if not np.triu(A, 1).any() or not np.tril(A, -1).any():
        return all(-1 < root < 1 for root in A.diagonal())
    shown = _shown_by_powers(A.astype(float), 1e-15)
    if shown is None:
        with working_in(Decimal):
            shown = _shown_by_powers(array(A), Decimal(10) ** (2 - DIGITS.get()))
    if shown is not None:
        return shown
    limits.within(len(A), limits.EXACT_STABILITY, "the size of a matrix at the edge of stability")
    return roots_are_inside(_characteristic_polynomial(A))


def require_stable(A: Array, name: str = "A") -> None:
    """Refuse a matrix with an eigenvalue on or outside the unit circle."""
    if not is_stable(A):
        radius = np.abs(np.linalg.eigvals(A.astype(float))).max()
        raise ValueError(f"{name} is unstable: it has an eigenvalue of modulus {radius:.6g}")


def roots_are_inside(coefficients: list[int]) -> bool:
    """The Schur-Cohn test, on an integer polynomial given from its highest power down."""
    while len(coefficients) > 1:
        first, last = coefficients[0], coefficients[-1]
        if abs(last) >= abs(first):
            return False
        mirrored = zip(coefficients[:-1], coefficients[:0:-1], strict=True)
        lower = [first * entry - last * mirror for entry, mirror in mirrored]
        common = math.gcd(*lower)
        coefficients = [entry // common for entry in lower]
    return True


def _shown_by_powers(power: Array, ulp: Any) -> bool | None:
    """A power with norm below 1 proves stability, and one with trace above n refutes it."""
    n, norm = len(power), abs(power).sum(axis=1).max()
    error = ulp * norm  # bounds the distance from `power` to the true power
    while error < 1:
        if norm + 2 * n * error < 1:
            return True
        if abs(power.trace()) > n * (1 + 2 * n * error):
            return False
        error = (2 * norm + error) * error + n * ulp * norm**2
        power = power @ power
        norm = abs(power).sum(axis=1).max()
    return None


def _characteristic_polynomial(A: Array) -> list[int]:
    """A multiple of det(zI - A), by the Faddeev-LeVerrier recursion on integers."""
    n, entries = len(A), [Fraction(entry) for entry in A.flat]
    scale = math.lcm(*(entry.denominator for entry in entries))
    M = np.array([int(entry * scale) for entry in entries], dtype=object).reshape(n, n)
    identity = np.identity(n, dtype=object)
    coefficients, product = [1], 0 * M
    for k in range(1, n + 1):
        product = M @ (product + coefficients[-1] * identity)
        coefficients.append(-product.trace() // k)
    return [entry * scale ** (n - k) for k, entry in enumerate(coefficients)]
