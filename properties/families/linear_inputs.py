"""The arguments of the operations on linear systems, for a given set of conditions."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from stochcheck.oracle.arithmetic import Array, diag, eye, ratio, zeros
from stochcheck.properties.families import matrices, systems
from stochcheck.properties.families.conditions import Condition, Has, length, scale, tied, units
from stochcheck.properties.families.draw import Draw

CONSTANTS = (
    Condition(
        "false-constant",
        "",
        "an unshocked coordinate with 1, or nearly 1, on the diagonal still moves",
        alone=True,
    ),
    Condition("no-constants", "constants", "no coordinate is constant"),
    Condition(
        "all-constants", "constants roots shape persistence loading", "every one is constant"
    ),
)
LAGS = (
    Condition("gaps", "lags bulk shape", "only every second, third or fourth lag is used"),
    Condition("trailing-zeros", "lags bulk shape", "the last lag matrix is 0"),
    Condition("high-order", "lags size shape loading", "5 to 13 lags"),
)
BORDERLINE = Condition(
    "borderline", "persistence", "a root within 1e-4 to 1e-9 of the circle", True
)
LONE_ROOT = Condition("lone-root", "persistence", "one explosive root among small ones")
_PERSISTENCE = [
    one
    for one in (*matrices.ROOTS, *matrices.UNSTABLE, matrices.NEAR_UNIT, BORDERLINE, LONE_ROOT)
    if "persistence" in one.axes
]
RANKS = (
    Condition("full-rank", "rank", "no combination is stationary"),
    Condition("drift-only", "rank", "a combination has no martingale part, but drifts"),
    Condition("weak-trend", "strength", "one common trend is 1/32 to 1/128 of the others"),
    Condition("no-drift", "rank", "nu is 0"),
    Condition("no-trends", "rank", "nothing drifts or wanders"),
)
PATIENT = Condition("patient", "discount", "rho exceeds nu by only 1e-4 to 1e-9", stress=True)
OUTLIERS = Condition("outliers", "data", "one observation is 100 to 10,000 times the rest", True)
INFORMATION = (
    Condition("orthogonal", "correlation", "most pairs of scores are uncorrelated, or nearly"),
    Condition(
        "collinear",
        "correlation",
        "two scores, or all, are nearly the same",
        stress=True,
        except_with=("very-large",),
    ),
)
_CHEAP = 68  # variables, where the oracle needs no product of two square matrices


def _covariance(draw: Draw, has: Has, B: Array) -> Array:
    """BB', made positive definite unless the conditions ask for a singular one."""
    if "singular" in has:
        return B @ B.T * (0 if draw.flag(12) else 1)
    Q = B @ B.T
    if has & {"plain-loadings", "nearly-plain"} and draw.flag():
        return diag(Q.diagonal())
    return Q + diag(Q.diagonal() * [ratio(draw.integer(1, 4), 4) for _ in Q])


def _noise(draw: Draw, has: Has, B: Array) -> Array:
    if "collinear" not in has:
        return _covariance(draw, has, B)
    Q = np.outer(B[:, 0], B[:, 0])
    return Q + diag(Q.diagonal()) / 10 ** draw.in_turn([4, 9, 6])


def _sample(draw: Draw, has: Has, columns: int) -> Array:
    values = tied(draw, has, draw.tenths(length(draw, has, least=1), columns, bound=20))
    if "outliers" in has:
        values[draw.integer(0, len(values) - 1)] += draw.in_turn([100, -1000, 10000])
    return values


def system(draw: Draw, has: Has) -> dict[str, Any]:
    """A system's own matrices and starting values."""
    return vars(systems.system(draw, has, most=_CHEAP))


def stability(draw: Draw, has: Has) -> dict[str, Any]:
    """A matrix, which without a condition on its persistence is unstable every other time."""
    settled = has & {one.name for one in _PERSISTENCE}
    if "borderline" in has:
        has |= {"unit-root"}
    elif "unit-root" in has and not has & {"complex-roots", "normal", "non-normal"}:
        has |= {"triangular"}  # elsewhere rounding decides
    elif "all-but-unit" in has and draw.in_turn([True, True, True, False]):
        has |= {"triangular"}
    elif not settled and draw.in_turn([False, True]):
        has |= {"explosive"}
    n = matrices.dimension(draw, has, _CHEAP)
    A, unit = matrices.square(draw, has, n), units(draw, has, n)
    if has == {"triangular", "repeated-roots"}:  # its powers grow vastly before they decay
        return {"A": eye(n + 3) * ratio(999, 1000) + np.eye(n + 3, k=1, dtype=object) * 10}
    if "lone-root" in has:
        A, at = A / 8, draw.integer(0, n - 1)
        A[at, at] = ratio(draw.choice([13, -13, 20]), 10)
    if "borderline" in has:
        A = A * (1 + ratio(draw.choice([-1, 1]), 10 ** draw.choice([4, 6, 9])))
    return {"A": unit[:, None] * A / unit}


def noisy(draw: Draw, has: Has) -> dict[str, Any]:
    """A system with the covariance of its noise."""
    model = systems.system(draw, has, series=1, most=33)
    return {"A": model.A, "Q": _noise(draw, has, model.B)}


def started(draw: Draw, has: Has) -> dict[str, Any]:
    """A system with a random start, whose covariance is singular or 0 at times."""
    model = systems.system(draw, has, series=1)
    n = len(model.A)
    spread = (1 if "offset" in has else np.abs(model.x0)[:, None]) * draw.tenths(
        n, draw.choice([n, 1, n])
    )
    cov0 = spread @ spread.T * (0 if draw.flag(2 if "zero-arguments" in has else 6) else 1)
    return vars(model) | {"mean0": model.x0, "cov0": cov0}


def driven(draw: Draw, has: Has) -> dict[str, Any]:
    """A system with a sample of shocks."""
    model = systems.system(draw, has, most=_CHEAP)
    return vars(model) | {"shocks": _sample(draw, has, model.B.shape[1])}


def with_constants(draw: Draw, has: Has) -> dict[str, Any]:
    """A stable block driven by constant coordinates, which stand anywhere and take any value."""
    moving = 0 if "all-constants" in has else matrices.dimension(draw, has)
    constants = 0 if "no-constants" in has else draw.choice([1, 1, 2, 1, 3])
    n, m = moving + constants, draw.integer(1, 3)
    A, B, x0 = eye(n), zeros(n, m), draw.tenths(n, bound=30)
    if moving:
        block = systems.plain_system(draw, has, moving, m, 1)
        A[:moving], B[:moving] = np.hstack([block.A, draw.tenths(moving, constants)]), block.B
    if "false-constant" in has:
        A[:2, :moving], B[0] = ratio(0), ratio(0)
        A[0, :2], A[1, 0] = (ratio(1), -ratio(draw.integer(1, 9), 10)), ratio(1)
        A[2:moving, :moving] /= 4 * (1 + abs(A[2:moving, :moving]).sum(axis=1, keepdims=True))
        if draw.in_turn([False, True]):
            A[0] = eye(n)[0] * (1 - ratio(1, 10 ** draw.choice([6, 7])))
    if "offset" in has:
        x0 += 10**6
    unit = units(draw, has, n) * scale(draw, has)
    order = list(range(n)) if "graded" in has else draw.permutation(n)
    A, B = A[np.ix_(order, order)], B[order]
    return {"A": unit[:, None] * A / unit, "B": unit[:, None] * B, "x0": unit * x0[order]}


def _variables_and_extra_lags(draw: Draw, has: Has) -> tuple[int, int]:
    """The cost is cubic in variables times lags, so where one is large the other is small."""
    padded = bool(has & {"gaps", "trailing-zeros"})
    if "high-order" in has:
        n = 1 + draw.flag(3)
        return n, draw.integer(4, 12 if n == 1 else 4, shrinks_to=0)
    if "very-large" in has:
        return draw.integer(*draw.in_turn([(21, 21), (17, 17)]), shrinks_to=2), 0
    if "large" in has:
        n, more = draw.in_turn([(13, 0), (11, 0), (10, 1)]) if has == {"large"} else (10, 0)
        return draw.integer(n, n, shrinks_to=2), more
    if has & {"graded", "faint"}:
        return draw.integer(2, 4), 0
    if has >= {"repeated-roots", "long"}:
        return draw.integer(2, 3), 0
    if "very-long" in has:
        return draw.in_turn([(2, 1), (1, 1)])
    n = 1 if "scalar" in has else draw.choice([2, 2, 3, 2, 3, 2 if "long" in has else 4])
    return n, draw.choice([0, 1, 1, 2] if n < 3 and not padded else [0, 1] if n < 4 else [0])


def lagged(draw: Draw, has: Has) -> dict[str, Any]:
    """Lag matrices, from (I - AL) times a polynomial too small to have a root in the circle."""
    n, more = _variables_and_extra_lags(draw, has)
    few_shocks = has & {"long", "very-long", "singular"}
    m = draw.integer(1, 2) if few_shocks else draw.choice([n, 2, n + 1])
    m = draw.integer(12, 20, shrinks_to=1) if "wide" in has else m
    m = max(m, 2) if "faint" in has else m
    model = systems.plain_system(draw, has, n, m, 1)
    tail = draw.tenths(more, n, n, bound=9) / 2 ** math.ceil(math.log2(max(1, n * more)))
    none = zeros(1, n, n)
    coefs = np.concatenate([model.A[None], -model.A @ tail]) + np.concatenate([tail, none])
    if "gaps" in has:
        gap = draw.in_turn([2, 4, 3]) if len(coefs) * n <= 3 else 2
        coefs = np.stack([*[0 * coefs] * (gap - 1), coefs], axis=1).reshape(-1, n, n)
    if "trailing-zeros" in has:
        coefs = np.concatenate([coefs, none])
    if "graded" in has:  # a last lag with only the weak entries, which move no root
        none[0, : n // 2, n // 2 :] = draw.tenths(n // 2, n - n // 2, bound=5, nonzero=True)
        coefs = np.concatenate([coefs, none])
    unit = units(draw, has, n) * scale(draw, has)
    B = unit[:, None] * model.B
    return {"coefs": unit[:, None] * coefs / unit, "B": B, "Q": _noise(draw, has, B)}


def cointegrated(draw: Draw, has: Has) -> dict[str, Any]:
    """[nu, h] is a product of thin matrices, and every entry is dyadic, so its rank is exact."""
    r = matrices.dimension(draw, has)
    n, half = draw.integer(1, 4), ratio(1, 2)
    rank = r if "full-rank" in has else draw.integer(1, max(1, r - 1))
    rank = max(rank, min(r, 2)) if "weak-trend" in has else rank
    m = rank + draw.choice([0, 1, 0, 2])
    triangle = draw.multiples(half / 4, (n, n), bound=6)
    A = matrices.sheared(draw, np.where(np.tri(n, dtype=bool), triangle, zeros(n, n)))
    total, D = draw.multiples(half, (n, m), bound=2), draw.multiples(half, (r, n), bound=2)
    common = np.vstack([2 * eye(rank), draw.multiples(half, (r - rank, rank), bound=3)])
    common = common[draw.permutation(r)]
    if "weak-trend" in has:
        common[:, 0] /= 2 ** draw.integer(5, 7)
    h = common @ np.hstack([eye(rank), draw.multiples(half, (rank, m - rank), bound=3)])
    nu = common @ draw.multiples(half, (rank,), bound=0 if "no-drift" in has else 3)
    if "drift-only" in has:
        nu = draw.multiples(half, (r,), bound=3, nonzero=True)
        nu[: draw.in_turn([0, r - 1])] *= 0
    if "no-trends" in has:
        D, h, nu = 0 * D, 0 * h, 0 * nu
    return {"A": A, "B": (eye(n) - A) @ total, "D": D, "F": h - D @ total, "nu": nu}


def income(draw: Draw, has: Has) -> dict[str, Any]:
    """One observed series, with a growth rate of either sign and an interest rate above it."""
    nu = draw.tenth(nonzero=True) / draw.choice([10, 1, 100])
    margin = ratio(draw.choice([5, 1, 20, 70, 200]), 100)
    if "patient" in has:
        margin = ratio(1, 10 ** draw.in_turn([4, 6, 9]))
    if "zero-arguments" in has:
        nu = draw.in_turn([0 * nu, -margin, nu])
    model = systems.system(draw, has, series=1, most=_CHEAP)
    return vars(model) | {"nu": nu, "rho": nu + margin}


def observed(draw: Draw, has: Has) -> dict[str, Any]:
    """An invertible system, and increments that it need not have produced."""
    n = matrices.dimension(draw, has)
    r = draw.choice([n, max(1, n - 1), n + 1, 1])
    r = draw.integer(12, 20, shrinks_to=1) if "wide" in has else r
    if has & {"long", "very-long"}:
        n, r = systems.states_over_time(draw, has, n), draw.integer(1, 2)
    # y0 is not an argument, so it can carry the units of the series through the rescaling.
    model = replace(systems.invertible_system(draw, has, n, r), y0=eye(r).diagonal())
    model = systems.rescaled(draw, has, model)
    return vars(model) | {"dy": _sample(draw, has, r) * model.y0}


def information(draw: Draw, has: Has) -> dict[str, Any]:
    """A positive definite information matrix, and a parameter of interest."""
    n = matrices.dimension(draw, has, most=40)
    scores = draw.tenths(n, n, nonzero=True)
    V = _covariance(draw, has, scores)
    if "orthogonal" in has:
        own = diag(V.diagonal())
        grouped = np.arange(n)[:, None] // 2 == np.arange(n) // 2
        V = draw.in_turn([own, V * grouped, own + (V - own) / 1000])
    if "collinear" in has and n > 1:
        blend, (first, second, *_) = eye(n), draw.permutation(n)
        blend[first, [first, second]] = ratio(1, 10 ** draw.integer(2, 4)), ratio(1)
        lags = abs(np.arange(n)[:, None] - np.arange(n)).astype(object)
        V = draw.in_turn([blend @ V @ blend.T, ratio(999, 1000) ** lags])
    unit = units(draw, has, n) * scale(draw, has)
    return {"V": unit[:, None] * V * unit, "index": draw.integer(0, n - 1)}
