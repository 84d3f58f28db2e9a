"""Linear systems: X[t+1] = A X[t] + B W[t+1], observed as dY[t+1] = nu + D X[t] + F W[t+1]."""

from dataclasses import dataclass, replace

import numpy as np

from stochcheck.oracle.arithmetic import Array, eye, ones, ratio, zeros
from stochcheck.properties.families import matrices
from stochcheck.properties.families.conditions import Condition, Has, scale, some_of, units
from stochcheck.properties.families.draw import Draw, Model

SINGULAR = Condition("singular", "loading", "fewer shocks than variables, and variables with none")
WIDE = Condition(
    "wide",
    "",
    "a few states, with 12 to 20 shocks and series",
    alone=True,
    except_with=("tiny-scale", "huge-scale"),
)
OFFSET = Condition("offset", "", "starts and constants 1e6 times the noise", True, alone=True)
VANISHING = Condition(
    "zero-arguments", "loading", "loadings, drifts or starts that are 0, or partly 0"
)
PLAIN_LOADINGS = Condition(
    "plain-loadings",
    "loading",
    "loadings that are the identity, all ones, or cancel in the long run",
    minor=True,
)
COLLINEAR = Condition(
    "collinear", "loading", "two variables have nearly the same noise", True, minor=True
)
LOPSIDED = Condition(
    "lopsided",
    "scale",
    "the states, the series, the start or one shock is far out of scale with the rest",
    stress=True,
    minor=True,
)


@dataclass(frozen=True)
class System:
    """n states, m shocks and r observed series, with a start for X and Y."""

    A: Array
    B: Array
    D: Array
    F: Array
    nu: Array
    x0: Array
    y0: Array

    @property
    def Q(self) -> Array:
        """The covariance of the state's noise."""
        return self.B @ self.B.T

    def in_units(self, state: Array, observed: Array) -> "System":
        """The same system, with each state and each series multiplied by its unit."""
        return System(
            A=state[:, None] * self.A / state,
            B=state[:, None] * self.B,
            D=observed[:, None] * self.D / state,
            F=observed[:, None] * self.F,
            nu=observed * self.nu,
            x0=state * self.x0,
            y0=observed * self.y0,
        )


def systems(
    *always: str, states: int = 3, shocks: int = 2, series: int = 2, stable: bool = True
) -> Model[System]:
    """For theorems: small systems with roots of every kind, and the conditions `always`."""
    conditions = (*matrices.ROOTS, SINGULAR, *(() if stable else matrices.UNSTABLE))

    def model(draw: Draw) -> System:
        has = some_of(draw, conditions, *always)
        n = draw.choice([*range(2, states + 1), 1, states])
        return plain_system(draw, has, n, draw.integer(1, shocks), draw.integer(1, series))

    return model


def plain_system(draw: Draw, has: Has, n: int, m: int, r: int) -> System:
    """A system of the given sizes, in units of about 1."""
    A, B = matrices.square(draw, has, n), draw.tenths(n, m, nonzero=True)
    if "singular" in has and n > 1:
        B[draw.subset(range(n))[: n - 1]] = ratio(0)
    model = System(
        A=A,
        B=B,
        D=draw.tenths(r, n, nonzero=True),
        F=zeros(r, m) if "singular" in has and draw.flag(3) else draw.tenths(r, m, nonzero=True),
        nu=draw.tenths(r, nonzero=True),
        x0=draw.tenths(n, bound=30, nonzero=True),
        y0=draw.tenths(r, bound=30),
    )
    if "companion" in has:
        # A shock then takes some steps to reach a series, and a response starts with zeros.
        entering = [0 if draw.flag() else draw.integer(0, n - 1) for _ in range(m)]
        seen = [n - 1 if draw.flag() else draw.integer(0, n - 1) for _ in range(r)]
        model = replace(model, B=model.B * eye(n)[:, entering], D=model.D * eye(n)[seen])
    if "faint" in has:
        own = (np.arange(n) < n // 2)[:, None] == (np.arange(m) == 0)
        model = replace(model, B=model.B * own if m > 1 else model.B)
    if has & {"plain-loadings", "nearly-plain"}:
        model = _plainly_loaded(draw, has, model)
    if "offset" in has:
        model = replace(model, x0=model.x0 + 10**6, y0=model.y0 + 10**6)
    if "zero-arguments" in has:
        _put_zeros(draw, model)
    return model


def _put_zeros(draw: Draw, model: System) -> None:
    part = draw.in_turn(["all", "column", "all", "row", "all"])
    if part == "column":  # a shock of the series alone, one of the state alone, a state not seen
        model.B[:, 0] *= 0
        model.F[:, 1:2] *= 0
        model.D[:, 1:2] *= 0
        return
    for name in draw.subset(["nu", "x0", "D", "F", "B"]):
        getattr(model, name)[: 1 if part == "row" else None] *= 0


def _selector(rows: int, columns: int) -> Array:
    return eye(columns)[np.arange(rows) % columns]


def _plainly_loaded(draw: Draw, has: Has, model: System) -> System:
    loadings = {"B": model.B, "D": model.D, "F": model.F}
    kind = draw.in_turn(["identity", "ones", "diagonal", "identity", "cancelling"])
    if kind == "cancelling" and not has & {one.name for one in matrices.UNSTABLE}:
        total = model.B  # the sum of the state's responses, which F then takes back
        return replace(model, B=total - model.A @ total, F=-model.D @ total)
    for name, M in loadings.items():
        plain = {"ones": ones(*M.shape), "diagonal": M * _selector(*M.shape)}
        loadings[name] = plain.get(kind, _selector(*M.shape))
        if "nearly-plain" in has:
            loadings[name] = matrices.nudged(draw, loadings[name])
    return replace(model, **loadings)


def _lopsided(draw: Draw, model: System) -> System:
    state, series, small = ones(len(model.A)), ones(len(model.D)), ratio(1, 10**12)
    one_weak = np.append(ones(model.B.shape[1] - 1), ratio(1, 10**6))
    options = [
        model.in_units(state, series * small),
        replace(model, B=model.B * one_weak, F=model.F * one_weak),
        model.in_units(state * small, series),
        replace(model, x0=model.x0 * 10**6),
        replace(model, x0=model.x0 * small, nu=model.nu * small),
    ]
    return draw.in_turn(options)


def rescaled(draw: Draw, has: Has, model: System) -> System:
    """`model` at the scale, and in the units, that `has` asks for."""
    if "lopsided" in has:
        model = _lopsided(draw, model)
    factor = scale(draw, has)
    state, observed = units(draw, has, len(model.A)), units(draw, has, len(model.D))
    return model.in_units(state * factor, observed * factor)


def system(draw: Draw, has: Has, series: int | None = None, most: int = 23) -> System:
    """A system with the conditions `has`. Its three sizes are often equal, and often not."""
    n = matrices.dimension(draw, has, most)
    if has & {"long", "very-long"}:  # the cost of a case grows with all of these at once
        n = states_over_time(draw, has, n)
        m, r = draw.in_turn([1, 2]), draw.integer(1, 2)
    elif n > 23:
        m, r = draw.integer(1, 3), draw.integer(1, 3)
    else:
        m, r = (draw.choice([n, max(1, n - 1), n, n + 1, 2, 1]) for _ in "mr")
    if "wide" in has:
        m, r = (draw.integer(12, 20, shrinks_to=1) for _ in "mr")
    if "plain-loadings" in has and draw.in_turn([True, True, False]):
        m = r = n
    if "faint" in has:
        m = max(m, 2)
    if "singular" in has:
        m = draw.integer(1, max(1, min(m, n - 1)))
    return rescaled(draw, has, plain_system(draw, has, n, m, series or r))


def states_over_time(draw: Draw, has: Has, n: int) -> int:
    """Very long samples have few states, unless their many slow roots are the point."""
    if "very-long" not in has:
        return n
    return draw.in_turn([8, 2]) if "persistent" in has else min(n, 2)


def invertible_systems(states: int = 3, series: int = 2) -> Model[System]:
    """For theorems: small systems whose shocks can be recovered from the data."""
    return lambda draw: invertible_system(
        draw, some_of(draw, matrices.ROOTS), draw.integer(1, states), draw.integer(1, series)
    )


def invertible_system(draw: Draw, has: Has, n: int, r: int) -> System:
    """F is invertible, and both A and A - B F^-1 D are stable. `has` describes the latter."""
    model = plain_system(draw, has, n, r, r)
    feedback, gain, F = model.A, model.B, matrices.invertible(draw, r)
    if has & {"plain-loadings", "nearly-plain"}:
        F = _plain_impact(draw, r)
    if "collinear" in has and r > 1:
        F[0] = F[1] + F[0] / 10 ** draw.in_turn([2, 4, 3])
    limit = max(0.95, _radius(feedback)) + 1e-9
    factors = (ratio(sign, 2**halvings) for halvings in range(12) for sign in (1, -1))
    fits = (c for c in factors if _radius(feedback + gain @ model.D * c) < limit)
    D = model.D * next(fits, ratio(0))
    return replace(model, A=feedback + gain @ D, B=gain @ F, D=D, F=F)


def _plain_impact(draw: Draw, r: int) -> Array:
    """The identity, a permutation or a triangle: what an identified model has."""
    lower = eye(r) * 2 + np.tril(draw.tenths(r, r, bound=max(1, 12 // r)), -1)
    return draw.choice([eye(r), lower, lower.T, eye(r)[::-1], lower * eye(r), lower @ lower.T])


def _radius(A: Array) -> float:
    return float(np.abs(np.linalg.eigvals(A.astype(float))).max())
