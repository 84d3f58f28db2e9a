"""ARMA models, built from the roots of their lag polynomials."""

from dataclasses import dataclass

import numpy as np

from stochcheck.oracle.arithmetic import Array, Number, ones, ratio, zeros
from stochcheck.properties.families import matrices
from stochcheck.properties.families.conditions import Condition, Has, scale, some_of
from stochcheck.properties.families.draw import Draw, Model

AUTOREGRESSIVE = (
    *matrices.ROOTS[:3],
    Condition("gaps", "lags", "only every second, third or fourth lag is used"),
    Condition("trailing-zeros", "lags", "the last coefficients are 0"),
)
HIGH_ORDER = Condition("high-order", "order", "orders of 9 to 14, or 35 to 40 with no AR part")
UNUSUAL = (
    matrices.CLOSE,
    matrices.SMALL,
    Condition("seasonal", "ar order lags", "a factor at lag 7, 12 or 24", minor=True),
    Condition(
        "round-coefficients",
        "ar ma roots persistence",
        "coefficients that are 1, equal, all 0, or sum to 0",
        minor=True,
    ),
)
UNEVEN = Condition(
    "uneven-ma", "ma", "the first or last of beta is 1e-4 to 1e-16 of the rest", True, minor=True
)
ORDERS = (
    Condition("no-ar", "ar roots persistence", "no autoregressive part"),
    Condition("no-ma", "ma", "beta has one entry"),
    Condition("non-invertible", "ma", "a moving-average root on or inside the unit circle"),
    Condition(
        "common-factor", "ar ma", "a moving-average root cancels an autoregressive one, or nearly"
    ),
)
_ROUND_PHI = ([4, -2], [0], [2, -2], [1, 1, 1], [0, 0, 2], [-4, -1], [0, 0])  # in quarters
_ROUND_BETA = ([1, 1], [1, -1], [1, 1, 1, 1], [1, 0, -1], [1, -2, 1], [1, 0, 0], [1, 0, 0, 0, 0, 1])


@dataclass(frozen=True)
class Arma:
    """x[t] = phi[0] x[t-1] + ... + beta[0] e[t] + ..., where e has this variance."""

    phi: Array
    beta: Array
    variance: Number


def armas(*always: str, order: int = 3) -> Model[Arma]:
    """For theorems: low-order models of every kind, with the conditions `always`."""
    conditions = (*AUTOREGRESSIVE[:3], *ORDERS)
    return lambda draw: arma(draw, some_of(draw, conditions, *always), order)


def arma(draw: Draw, has: Has, order: int = 4) -> Arma:
    """A stable model with the conditions `has`. Half of them have beta[0] = 1."""
    ar = ones(1) if "no-ar" in has else _ar_polynomial(draw, has, order)
    ma = ones(1)
    if "no-ma" not in has:
        q = draw.integer(9, 14, shrinks_to=1) if "high-order" in has else draw.integer(1, order)
        q += 26 * (has >= {"high-order", "no-ar"} and q >= 9)
        ma = np.append(ma, draw.tenths(q, nonzero=True))
    if "non-invertible" in has:
        ma = np.convolve(ma[:-1], _factor(ratio(draw.choice([-1, 1, 2, -3]))))
    if "common-factor" in has:
        root, miss = (
            draw.tenth(9, nonzero=True),
            draw.in_turn([0, ratio(1, 10**4), ratio(1, 10**6)]),
        )
        ar, ma = (
            np.convolve(ar if draw.flag() else ones(1), _factor(root)),
            np.convolve(ma[:-1], _factor(root + miss)),
        )
    if "uneven-ma" in has:
        ma[draw.in_turn([0, -1])] /= 10 ** draw.in_turn([4, 16, 16, 6, 9])
    if "round-coefficients" in has:
        ar = np.append(ones(1), -np.array(draw.in_turn(_ROUND_PHI)) * ratio(1, 4))
        ma = ma if "no-ma" in has else np.array(draw.choice(_ROUND_BETA)) * ratio(1)
    if "seasonal" in has:
        season = draw.in_turn([12, 7, 24])
        ar = np.convolve(ar, _factor(draw.tenth(9, nonzero=True), season))
        if "no-ma" not in has and draw.flag():
            ma = np.convolve(ma, _factor(draw.tenth(9, nonzero=True), season))
    ar, ma = _spaced(draw, has, ar), _spaced(draw, has, ma)
    white_noise = has >= {"no-ar", "no-ma"}  # then beta[0] is all that a short cut can drop
    beta = ma * (ratio(draw.choice([20, -5, 3, -17, 26]), 10) if white_noise or draw.flag() else 1)
    variance, factor = ratio(draw.choice([10, 20, 5, 3, 40, 17]), 10), scale(draw, has)
    if factor != 1 and draw.flag():
        return Arma(-ar[1:], beta * factor, variance)
    return Arma(-ar[1:], beta, variance * factor**2)


def _factor(root: Number, lag: int = 1) -> Array:
    return np.array([ratio(1), *zeros(lag - 1), -root])


def _ar_polynomial(draw: Draw, has: Has, order: int) -> Array:
    least = 2 if has & {"complex-roots", "repeated-roots", "close-roots"} else 1
    p = draw.integer(least, max(least, order))
    polynomial = matrices.lag_polynomial(draw, has, p)
    if "high-order" in has:
        # Coefficients whose sizes sum to under 1 are stable, and their roots do not crowd.
        more = draw.integer(9, 14, shrinks_to=p + 1) - p
        tail = draw.tenths(more, bound=9, nonzero=True) / (10 if more <= 10 else 20)
        polynomial = np.convolve(polynomial, np.append(ones(1), tail))
    return polynomial


def _spaced(draw: Draw, has: Has, polynomial: Array) -> Array:
    if "gaps" in has:
        gap = 2 if "high-order" in has else draw.integer(2, 4)
        spaced = zeros((len(polynomial) - 1) * gap + 1)
        spaced[::gap] = polynomial
        return spaced
    if "trailing-zeros" in has:
        return np.append(polynomial, zeros(draw.integer(0, 2)))
    return polynomial
