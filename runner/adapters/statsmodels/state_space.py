"""Linear models with known shocks or starts, put in state-space form."""

from typing import Any

import numpy as np
from scipy.linalg import block_diag
from statsmodels.tsa.statespace.mlemodel import MLEModel

import stochcheck
from stochcheck.adapters._layout import ANY_ARRAY
from stochcheck.oracle.arithmetic import Array


def _state_space(A: Array, B: Array, design: Array, data: Array, mean: Array, cov: Array) -> Any:
    """X[t+1] = A X[t] + B W[t+1] with X[0] ~ N(mean, cov), observed as `design` X[t]."""
    n, m = B.shape
    model = MLEModel(data, k_states=n, k_posdef=m).ssm
    model["transition"], model["selection"], model["state_cov"] = A, B, np.eye(m)
    model["design"] = design
    model.initialize_known(mean, cov)
    return model


def _no_more_shocks_than_states(A: Array, B: Array, *_: object) -> bool:
    return B.shape[1] <= len(A)


@stochcheck.implements("var.moments", domain=_no_more_shocks_than_states, accepts=ANY_ARRAY)
def moments(A: Array, B: Array, mean0: Array, cov0: Array, t: int) -> tuple[Array, Array]:
    missing = np.full(t + 1, np.nan)
    result = _state_space(A, B, np.zeros((1, len(A))), missing, mean0, cov0).filter()
    return result.predicted_state[:, t], result.predicted_state_cov[..., t]


@stochcheck.implements("var.path", domain=_no_more_shocks_than_states, accepts=ANY_ARRAY)
def path(A: Array, B: Array, x0: Array, shocks: Array) -> Array:
    dates = len(shocks) + 1
    model = _state_space(A, B, np.zeros((1, len(A))), np.zeros(dates), x0, 0 * A)
    return model.simulate(dates, np.zeros(dates), np.pad(shocks, [(0, 1), (0, 0)]), x0)[1]


def _increments(A: Array, B: Array, D: Array, F: Array, nu: Array, x0: Array, dy: Array) -> Any:
    """The state is (X[t], W[t+1]), since its two equations may not share a shock."""
    n, m = B.shape
    transition, loading = np.pad(np.hstack([A, B]), [(0, m), (0, 0)]), np.eye(n + m, m, -n)
    start = np.pad(x0, (0, m)), block_diag(0 * A, np.eye(m))
    model = _state_space(transition, loading, np.hstack([D, F]), dy, *start)
    model["obs_intercept"] = nu
    return model


@stochcheck.implements("likelihood.recover_shocks", accepts=ANY_ARRAY)
def recover_shocks(
    A: Array, B: Array, D: Array, F: Array, nu: Array, x0: Array, dy: Array
) -> Array:
    return _increments(A, B, D, F, nu, x0, dy).filter().filtered_state[len(A) :].T


@stochcheck.implements("likelihood.log_likelihood", accepts=ANY_ARRAY)
def log_likelihood(
    A: Array, B: Array, D: Array, F: Array, nu: Array, x0: Array, dy: Array
) -> float:
    return _increments(A, B, D, F, nu, x0, dy).loglike()
