"""statsmodels: `VARProcess`, `arima_process`, the state-space models and the Hamilton filter."""

from typing import Any

import numpy as np
from scipy.linalg import block_diag
from statsmodels.tsa import arima_process
from statsmodels.tsa.regime_switching.markov_regression import MarkovRegression
from statsmodels.tsa.regime_switching.markov_switching import cy_hamilton_filter_log
from statsmodels.tsa.statespace import tools
from statsmodels.tsa.statespace.mlemodel import MLEModel
from statsmodels.tsa.statespace.sarimax import SARIMAX
from statsmodels.tsa.vector_ar.var_model import VARProcess

import stochcheck
from stochcheck.adapters._layout import lag_polynomial
from stochcheck.oracle.arithmetic import Array


@stochcheck.implements("var.is_stable")
def is_stable(A: Array) -> bool:
    return VARProcess(A[None], None, np.eye(len(A))).is_stable()


@stochcheck.implements("var.lyapunov")
def lyapunov(A: Array, Q: Array) -> Array:
    return tools.solve_discrete_lyapunov(A, Q)


@stochcheck.implements("var.autocovariance")
def var_autocovariance(coefs: Array, Q: Array, lags: int) -> Array:
    return VARProcess(coefs, None, Q).acf(lags)


@stochcheck.implements("var.impulse_response")
def var_impulse_response(coefs: Array, B: Array, horizon: int) -> Array:
    return VARProcess(coefs, None, B @ B.T).orth_ma_rep(horizon, P=B)


@stochcheck.implements("var.simulate")
def var_simulate(A: Array, B: Array, x0: Array, steps: int, seed: int) -> Array:
    # The seed goes by position, because 0.15 renamed it.
    process = VARProcess(A[None], None, B @ B.T)
    return process.simulate_var(steps + 1, None, seed, initial_values=x0)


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


@stochcheck.implements("var.moments", domain=_no_more_shocks_than_states)
def moments(A: Array, B: Array, mean0: Array, cov0: Array, t: int) -> tuple[Array, Array]:
    missing = np.full(t + 1, np.nan)
    result = _state_space(A, B, np.zeros((1, len(A))), missing, mean0, cov0).filter()
    return result.predicted_state[:, t], result.predicted_state_cov[..., t]


@stochcheck.implements("var.path", domain=_no_more_shocks_than_states)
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


@stochcheck.implements("likelihood.recover_shocks")
def recover_shocks(
    A: Array, B: Array, D: Array, F: Array, nu: Array, x0: Array, dy: Array
) -> Array:
    return _increments(A, B, D, F, nu, x0, dy).filter().filtered_state[len(A) :].T


@stochcheck.implements("likelihood.log_likelihood")
def log_likelihood(
    A: Array, B: Array, D: Array, F: Array, nu: Array, x0: Array, dy: Array
) -> float:
    return _increments(A, B, D, F, nu, x0, dy).loglike()


@stochcheck.implements("likelihood.ar_score")
def ar_score(phi: Array, variance: float, x: Array) -> Array:
    # Burning p observations conditions on them. They fix the state, so any start will do.
    p = len(phi)
    model = SARIMAX(x, order=(p, 0, 0), enforce_stationarity=False)
    model.initialize_known(np.zeros(p), variance * np.eye(p))
    model.loglikelihood_burn = p
    return model.score(np.append(phi, variance))


@stochcheck.implements("arma.autocovariance")
def arma_autocovariance(phi: Array, beta: Array, variance: float, lags: int) -> Array:
    return arima_process.arma_acovf(lag_polynomial(phi), beta, lags + 1, sigma2=variance)


@stochcheck.implements("arma.autocorrelation")
def arma_autocorrelation(phi: Array, beta: Array, lags: int) -> Array:
    return arima_process.arma_acf(lag_polynomial(phi), beta, lags + 1)


@stochcheck.implements("arma.impulse_response")
def arma_impulse_response(phi: Array, beta: Array, horizon: int) -> Array:
    return arima_process.arma_impulse_response(lag_polynomial(phi), beta, horizon + 1)


@stochcheck.implements("arma.spectral_density")
def spectral_density(phi: Array, beta: Array, variance: float, omega: Array) -> Array:
    # It has unit shocks, and divides by the square root of 2π.
    _, density = arima_process.arma_periodogram(lag_polynomial(phi), beta, worN=omega)
    return density * variance / np.sqrt(2 * np.pi)


def _starts_stationary(P: Array, q0: Array, *_: Array) -> bool:
    """Its start is dated before the first observation, which only a stationary law survives."""
    return len(P) > 1 and np.allclose(q0 @ P, q0, rtol=1e-14, atol=0)


def _transition_parameters(P: Array) -> Array:
    """P by columns, without the moves into the last state."""
    return P.T[:-1].ravel()


@stochcheck.implements("chain.stationary_distribution", domain=lambda P: len(P) > 1)
def stationary_distribution(P: Array) -> Array:
    return MarkovRegression(np.zeros(2), len(P)).initial_probabilities(_transition_parameters(P))


def _hamilton(P: Array, q0: Array, log_densities: Array) -> tuple[Array, ...]:
    return cy_hamilton_filter_log(q0, P.T[..., None], log_densities.T, model_order=0)


@stochcheck.implements("regime.filtered", domain=_starts_stationary)
def filtered(P: Array, q0: Array, log_densities: Array) -> Array:
    return _hamilton(P, q0, log_densities)[0].T


@stochcheck.implements("regime.predicted", domain=_starts_stationary)
def predicted(P: Array, q0: Array, log_densities: Array) -> Array:
    # It predicts only the dates of the sample, so the sample gains a date that tells nothing.
    return _hamilton(P, q0, np.pad(log_densities, [(0, 1), (0, 0)]))[1].T


@stochcheck.implements("regime.log_likelihood", domain=_starts_stationary)
def regime_log_likelihood(P: Array, q0: Array, log_densities: Array) -> float:
    return _hamilton(P, q0, log_densities)[2].sum()


def _regression(P: Array, q0: Array, means: Array, variances: Array, y: Array) -> tuple[Any, Array]:
    if np.any((P[:, -1] > 0) & (P[:, -1] < 1e-4)):
        raise NotImplementedError  # it has no parameter for this move, and 1 minus the rest rounds
    model = MarkovRegression(y, len(P), switching_variance=True)
    model.initialize_known(q0)
    return model, np.concatenate([_transition_parameters(P), means, variances])


@stochcheck.implements("regime.gaussian_filtered", domain=_starts_stationary)
def gaussian_filtered(P: Array, q0: Array, means: Array, variances: Array, y: Array) -> Array:
    model, parameters = _regression(P, q0, means, variances, y)
    return model.filter(parameters, return_raw=True).filtered_marginal_probabilities.T


@stochcheck.implements("regime.gaussian_log_likelihood", domain=_starts_stationary)
def gaussian_log_likelihood(P: Array, q0: Array, means: Array, variances: Array, y: Array) -> float:
    model, parameters = _regression(P, q0, means, variances, y)
    return model.loglike(parameters)
