"""The arguments of the operations on scalar series, for a given set of conditions."""

from decimal import Decimal
from typing import Any

import numpy as np

from stochcheck.oracle import arma as oracle
from stochcheck.oracle.arithmetic import array, pi, ratio
from stochcheck.properties.families import armas
from stochcheck.properties.families.conditions import Builder, Condition, Has, length, scale, tied
from stochcheck.properties.families.draw import Draw

FAR = Condition("far-frequencies", "frequencies", "frequencies well outside [-π, π]")
GRID = Condition("grid", "frequencies", "evenly spaced frequencies, or some near 0", minor=True)
UNDAMPED = Condition(
    "undamped", "ar ma roots lags order persistence", "autocorrelations that stay at 1 or -1"
)
LEVEL = Condition("level", "", "a unit root, and data near 1e6 with small residuals", True, True)
_SCALES = {"tiny-scale", "huge-scale"}


def arma(draw: Draw, has: Has) -> dict[str, Any]:
    """An ARMA model."""
    return vars(armas.arma(draw, has))


def spectrum(draw: Draw, has: Has) -> dict[str, Any]:
    """An ARMA model and unsorted frequencies of both signs, often with 0 and π among them."""
    model = arma(draw, has)
    bound = draw.in_turn([200, 10**4]) if "far-frequencies" in has else 31
    omega = draw.tenths(length(draw, has, least=1), bound=bound)
    for special in (Decimal(0), pi()):
        if draw.flag():
            omega[draw.integer(0, len(omega) - 1)] = special
    if "grid" in has:
        n = len(omega)
        grids = [
            np.linspace(0, np.pi, n),
            np.linspace(0, 2 * np.pi, n, endpoint=False),
            np.linspace(0, np.pi, n, endpoint=False),
            np.linspace(0, np.pi, min(n, 3)),
            np.linspace(-np.pi, np.pi, n),
            np.array([float(f"1e-{1 + j % 12}") for j in range(n)]),
        ]
        omega = array(draw.in_turn(grids))
    if "near-unit" in has:  # the peak is too narrow to be hit by chance
        roots = np.roots(np.append(1.0, -model["phi"].astype(float)))
        peak = abs(np.angle(roots[abs(roots).argmax()]))
        omega[0] = pi() if peak > 3.14 else ratio(round(peak * 10**6), 10**6)
    return model | {"omega": omega}


def autoregression(draw: Draw, has: Has) -> dict[str, Any]:
    """An AR model and a sample that it need not have produced."""
    model, factor = armas.arma(draw, has - _SCALES | {"no-ma"}), scale(draw, has)
    x = tied(draw, has, draw.tenths(len(model.phi) + length(draw, has, least=1), bound=30))
    if "outliers" in has:
        x[draw.integer(0, len(x) - 1)] = ratio(draw.in_turn([100, -1000, 10000]))
    phi = model.phi
    if "level" in has:
        phi, x = np.append(phi[:-1], 1 - phi[:-1].sum()), x + 10**6
    return {"phi": phi, "variance": model.variance * factor**2, "x": x * factor}


def autocovariances(least: int) -> Builder:
    """At least so many autocovariances of a stationary process."""

    def build(draw: Draw, has: Has) -> dict[str, Any]:
        n, model = length(draw, has, least), armas.arma(draw, has)
        if "undamped" in has:
            sign = draw.choice([1, -1])
            return {"autocov": np.array([model.variance * sign**lag for lag in range(n)])}
        return {"autocov": oracle.autocovariance(model.phi, model.beta, model.variance, n - 1)}

    return build
