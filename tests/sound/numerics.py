"""Building blocks that several subjects, and their variants, share."""

import numpy as np
from scipy import linalg


def move_counts(M):
    """The fewest moves from i to j along non-zero entries of M, or inf."""
    counts = np.where(M != 0, 1.0, np.inf)
    np.fill_diagonal(counts, 0)
    for via in range(len(M)):
        counts = np.minimum(counts, counts[:, via, None] + counts[via])
    return counts


def solve(M, b):
    """LU with iterative refinement, which undoes pivots misled by units. Zeros stay exact."""
    factors = linalg.lu_factor(M)
    x = linalg.lu_solve(factors, b)
    for _ in range(3):
        x += linalg.lu_solve(factors, b - M @ x)
    return np.where(np.isfinite(move_counts(M)) @ (b != 0), x, 0.0)


def resolvent(A):
    """(I - A)^-1."""
    identity = np.eye(len(A))
    return solve(identity - A, identity)


def companion_form(coefs, Q):
    """The A and Q of a VAR's stacked state."""
    p, n, _ = coefs.shape
    A = np.eye(p * n, k=-n)
    A[:n] = np.hstack(coefs)
    return A, np.pad(Q, (0, (p - 1) * n))


def normalised(weights):
    return weights / weights.sum(axis=-1, keepdims=True)


def log(probabilities):
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def normal_log_densities(means, variances, y):
    return -0.5 * (np.log(2 * np.pi * variances) + (y[:, None] - means) ** 2 / variances)


def ar_polynomial(phi):
    """The coefficients of 1 - phi[0] z - phi[1] z² - ..., lowest power first."""
    return np.append(1.0, -phi)
