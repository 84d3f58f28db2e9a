"""Vector autoregressions with known coefficients: `VARProcess` and `VARResults`."""

from typing import Any

import numpy as np
from statsmodels.tsa.statespace import tools
from statsmodels.tsa.vector_ar.var_model import VAR, VARProcess, VARResults

import stochcheck
from stochcheck.adapters._layout import ANY_ARRAY
from stochcheck.oracle.arithmetic import Array


@stochcheck.implements("var.is_stable", accepts=ANY_ARRAY)
def is_stable(A: Array) -> bool:
    return VARProcess(A[None], None, np.eye(len(A))).is_stable()


@stochcheck.implements("var.lyapunov", accepts=ANY_ARRAY)
def lyapunov(A: Array, Q: Array) -> Array:
    return tools.solve_discrete_lyapunov(A, Q)


@stochcheck.implements("var.autocovariance", accepts=ANY_ARRAY)
def var_autocovariance(coefs: Array, Q: Array, lags: int) -> Array:
    return VARProcess(coefs, None, Q).acf(lags)


def _covariance(B: Array) -> Array:
    return np.matmul(B, B.T, dtype=float)


@stochcheck.implements("var.impulse_response", accepts=ANY_ARRAY)
def var_impulse_response(coefs: Array, B: Array, horizon: int) -> Array:
    return VARProcess(coefs, None, _covariance(B)).orth_ma_rep(horizon, P=B)


@stochcheck.implements("var.orthogonal_response", accepts=ANY_ARRAY)
def orthogonal_response(coefs: Array, Q: Array, horizon: int) -> Array:
    return VARProcess(coefs, None, Q).orth_ma_rep(horizon)


@stochcheck.implements("var.simulate", accepts=ANY_ARRAY)
def var_simulate(A: Array, B: Array, x0: Array, steps: int, seed: int) -> Array:
    # The seed goes by position, because 0.15 renamed it.
    process = VARProcess(A[None], None, _covariance(B))
    return process.simulate_var(steps + 1, None, seed, initial_values=x0)


class _Exact(VARResults):  # type: ignore[misc]
    """Results with no sample behind them, and so no sampling error for `irf` to fetch."""

    _cov_alpha = _cov_sigma = None


def _as_if_fitted(coefs: Array, Q: Array) -> Any:
    """What `VAR.fit` would return, had it estimated these coefficients and no intercept."""
    p, n, _ = coefs.shape
    params, names = np.vstack(list(coefs.mT)), [f"y{i}" for i in range(n)]
    return _Exact(np.zeros((p, n)), None, params, Q, p, VAR(np.eye(2)), "n", names)


def _forecast(process: Any, history: Array, horizon: int) -> tuple[Array, Array]:
    # It begins one step on.
    means = np.vstack([history[-1], process.forecast(history, horizon)])
    return means, np.pad(process.mse(horizon), [(1, 0), (0, 0), (0, 0)])


@stochcheck.implements("var.forecast", accepts=ANY_ARRAY)
def results_forecast(coefs: Array, Q: Array, history: Array, horizon: int) -> tuple[Array, Array]:
    return _forecast(_as_if_fitted(coefs, Q), history, horizon)


@stochcheck.implements("var.forecast")
def process_forecast(coefs: Array, Q: Array, history: Array, horizon: int) -> tuple[Array, Array]:
    return _forecast(VARProcess(coefs, np.zeros(len(Q)), Q), history, horizon)


@stochcheck.implements("var.variance_decomposition", accepts=ANY_ARRAY)
def fevd(coefs: Array, B: Array, horizon: int) -> Array:
    shares = _as_if_fitted(coefs, _covariance(B)).fevd(horizon + 1, var_decomp=B).decomp
    return shares.swapaxes(0, 1)
