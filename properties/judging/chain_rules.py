"""Units and condition numbers for chains and the regime filter.

A probability's unit is 1. Long-run quantities inherit κ = ‖(I - P + Π)^-1‖, where Π is the limit
of the time averages of P: roughly the number of steps that the chain needs to mix.
"""

import math

import numpy as np

from stochcheck.oracle import chain
from stochcheck.oracle.arithmetic import Array
from stochcheck.properties.judging.allowance import Accuracy


def _inverse_norm(M: Array) -> float:
    try:
        return float(np.abs(np.linalg.inv(M)).sum(axis=1).max())
    except np.linalg.LinAlgError:
        return math.inf


def _mixing(P: Array, law: Array) -> float:
    return _inverse_norm(np.eye(len(P)) - P + law)


def _rough_law(P: Array) -> Array:
    """The stationary law of one closed class, to eps κ, which is enough to find κ."""
    uniform = np.full(len(P), 1 / len(P))
    try:
        return np.linalg.solve((np.eye(len(P)) - P + uniform).T, uniform)
    except np.linalg.LinAlgError:
        return uniform  # and then the κ is infinite


def stationary_law(expected: Array, P: Array) -> Accuracy:
    return Accuracy(1.0, _mixing(P, expected))


def stationary_laws(expected: Array, P: Array) -> Accuracy:
    """Each closed class is a problem of its own."""
    return Accuracy(
        1.0, max(_mixing(P[np.ix_(row > 0, row > 0)], row[row > 0]) for row in expected)
    )


def path_probability(expected: Array, path: Array) -> Accuracy:
    return Accuracy(max(1.0, abs(expected)) if np.isfinite(expected) else 1.0, len(path))


def conditional_expectation(f: Array, j: int) -> Accuracy:
    return Accuracy(np.abs(f).max(), j + len(f))


def time_average(P: Array, f: Array) -> Accuracy:
    """The chain must first leave its transient states, and then mix."""
    laws = chain.stationary_distributions(P)
    transient = laws.sum(axis=0) == 0
    leaving = _inverse_norm(np.eye(len(P)) - P * transient * transient[:, None])
    return Accuracy(np.abs(f).max(), stationary_laws(laws, P).kappa + leaving)


def _poisson_sizes(P: Array, f: Array) -> tuple[float, float, float]:
    """The sizes of f - πf and of g, and a κ that counts what centring f cancels."""
    law = _rough_law(P)
    if not math.isfinite(mixing := _mixing(P, law)):
        return 0.0, 0.0, math.inf
    centred = (f[:, None] - f) @ law
    g = np.linalg.solve(np.eye(len(P)) - P + law, centred)
    spread = np.abs(centred).max() if np.ptp(f) else np.abs(f).max()
    size = np.abs(g).max() + spread
    return spread, size, mixing * (1 + (np.abs(f).max() / size if size else 0))


def poisson(P: Array, f: Array) -> Accuracy:
    _, size, kappa = _poisson_sizes(P, f)
    return Accuracy(size, kappa)


def asymptotic_variance(P: Array, f: Array) -> Accuracy:
    spread, size, kappa = _poisson_sizes(P, f)
    return Accuracy(spread * size, kappa)


def kl_rate(P0: Array, P: Array) -> Accuracy:
    both = (P0 > 0) & (P > 0)
    terms = P0 * -np.log(np.where(both, P0, 1)) + P0 * -np.log(np.where(both, P, 1))
    return Accuracy(1 + terms.sum(axis=1).max(), _mixing(P0, _rough_law(P0)))


def _log_sizes(log_densities: Array) -> Array:
    return np.abs(np.where(np.isfinite(log_densities), log_densities, 0.0))


def filtered(P: Array, log_densities: Array) -> Accuracy:
    """A filter that works in logarithms errs by eps times the largest log that it can meet."""
    per_date = _log_sizes(log_densities).max(axis=1) + 1
    return Accuracy(1.0, per_date.sum() - np.log(P[P > 0].min()))


def filter_likelihood(expected: Array, log_densities: Array) -> Accuracy:
    size = abs(expected) + np.abs(log_densities.max(axis=1)).sum() + 1
    return Accuracy(size, len(log_densities))


def _gaussian_logs(means: Array, variances: Array, y: Array) -> tuple[Array, float]:
    """The log densities, and how much y - mean cancels."""
    logs = -(np.abs(np.log(2 * np.pi * variances)) + (y[:, None] - means) ** 2 / variances) / 2
    return logs, float((np.abs(means) / np.sqrt(variances)).max())


def gaussian_filtered(P: Array, means: Array, variances: Array, y: Array) -> Accuracy:
    logs, cancelled = _gaussian_logs(means, variances, y)
    return Accuracy(1.0, filtered(P, logs).kappa + cancelled)


def gaussian_likelihood(expected: Array, means: Array, variances: Array, y: Array) -> Accuracy:
    logs, cancelled = _gaussian_logs(means, variances, y)
    plain = filter_likelihood(expected, logs)
    return Accuracy(plain.unit, plain.kappa + cancelled)
