"""Bayes' rule for a hidden chain, by brute force."""

import math

from stochcheck.oracle.arithmetic import Array, exp
from stochcheck.properties.routes.paths import PathLaw, path_law


def weighted_paths(P: Array, q0: Array, log_densities: Array) -> PathLaw:
    """The joint density of the T observations and of each path (X[0], ..., X[T])."""
    densities = exp(log_densities)
    return {
        path: weight * math.prod(row[state] for row, state in zip(densities, path, strict=False))
        for path, weight in path_law(P, q0, len(densities) + 1).items()
    }
