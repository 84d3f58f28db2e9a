"""Ways of laying out a model that several libraries share."""

import numpy as np

from stochcheck.oracle.arithmetic import Array

# The kinds of input for a function that takes "array_like" or an ndarray.
ANY_ARRAY = ("integer", "strided")


def lag_polynomial(phi: Array) -> Array:
    """The coefficients of 1 - phi[0] L - phi[1] L^2 - ..."""
    return np.append(1.0, -phi)


def first_order(coefs: Array, B: Array) -> tuple[Array, Array, Array]:
    """A VAR(p) over its stacked lags: the transition, the loading, and what picks out X[t]."""
    p, n, _ = coefs.shape
    current = np.eye(n, n * p)
    return np.vstack([np.hstack(list(coefs)), np.eye(n * (p - 1), n * p)]), current.T @ B, current
