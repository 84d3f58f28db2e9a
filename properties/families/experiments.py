"""Linear systems together with what is done to them: a run of shocks, and a rotation of them."""

from dataclasses import dataclass, replace

import numpy as np

from stochcheck.oracle.arithmetic import Array, eye, ratio, zeros
from stochcheck.oracle.linalg import solve
from stochcheck.properties.families import matrices
from stochcheck.properties.families.draw import Draw, Model
from stochcheck.properties.families.systems import System, systems


@dataclass(frozen=True)
class Experiment(System):
    """A system, one to five dates of shocks, and an orthogonal matrix that mixes the shocks."""

    shocks: Array
    rotation: Array


@dataclass(frozen=True)
class Cointegrated(Experiment):
    """An experiment whose cointegrating space is known to have the rows of `vectors` as a basis."""

    vectors: Array


def orthogonal(draw: Draw, m: int) -> Array:
    """A rational orthogonal matrix: a product of reflections."""
    Q = eye(m)
    for _ in range(draw.choice([2, 1, 3])):
        normal = draw.tenths(m, bound=5, nonzero=True)
        Q = Q - 2 * np.outer(Q @ normal, normal) / (normal @ normal)
    return Q


def experiment(draw: Draw, model: System) -> Experiment:
    """`model`, with shocks and a rotation drawn to fit it."""
    m = model.B.shape[1]
    shocks = draw.tenths(draw.choice([3, 1, 2, 5]), m, bound=20, nonzero=True)
    return Experiment(**vars(model), shocks=shocks, rotation=orthogonal(draw, m))


def experiments(shocks: int = 3, series: int = 2, stable: bool = True) -> Model[Experiment]:
    """Experiments on small systems of every kind."""
    return lambda draw: experiment(draw, systems(shocks=shocks, series=series, stable=stable)(draw))


def with_permanent_effects(series: int = 2) -> Model[Experiment]:
    """Experiments in which every shock has a permanent effect on every series."""

    def model(draw: Draw) -> Experiment:
        plain = experiments(series=series)(draw)
        delayed = plain.D @ solve(eye(len(plain.A)) - plain.A, plain.B)
        return replace(plain, F=draw.tenths(*plain.F.shape, bound=20, nonzero=True) - delayed)

    return model


def square_loadings(draw: Draw) -> tuple[Array, Array]:
    """An invertible B with two to four shocks, and an orthogonal matrix of the same size."""
    n = draw.integer(2, 4)
    return matrices.invertible(draw, n), orthogonal(draw, n)


def cointegrated(at_least: int = 0) -> Model[Cointegrated]:
    """Systems with `at_least` so many cointegrating vectors. No entry rounds in float64.

    The series load on k common trends, so [nu h] is a product of two integer matrices of rank k.
    """

    def model(draw: Draw) -> Cointegrated:
        n, m, r = draw.integer(1, 3), draw.integer(1, 2), draw.integer(2, 3)
        k = draw.integer(1, min(r - at_least, m + 1))
        followers, order = draw.multiples(ratio(1), (r - k, k), 2), draw.permutation(r)
        trends = np.hstack([eye(k), draw.multiples(ratio(1), (k, m + 1 - k), 2)])
        long_run = np.vstack([eye(k), followers])[order] @ trends[:, draw.permutation(m + 1)]
        A, B, G, x0, y0 = (
            draw.multiples(ratio(1, 4), shape, 3, nonzero=True)
            for shape in [(n, n), (n, m), (r, n), (n,), (r,)]
        )
        A = matrices.sheared(draw, np.where(np.tri(n, dtype=bool), A, zeros(n, n)))
        system = System(A, B, G @ (eye(n) - A), long_run[:, 1:] - G @ B, long_run[:, 0], x0, y0)
        vectors = np.hstack([-followers, eye(r - k)])[:, order]
        return Cointegrated(**vars(experiment(draw, system)), vectors=vectors)

    return model
