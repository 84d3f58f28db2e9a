"""The mean of a stationary sample."""

import math

import numpy as np


def _sum_over_pairs(values):
    """The sum of values[|s - t|] over all dates s and t."""
    n = len(values)
    return math.fsum([n * values[0], *(2 * np.arange(n - 1, 0, -1) * values[1:])])


def variance(autocov):
    return _sum_over_pairs(autocov) / len(autocov) ** 2


def expected_naive_variance(autocov):
    n = len(autocov)
    return _sum_over_pairs(autocov[0] - autocov) / (n**2 * (n - 1))
