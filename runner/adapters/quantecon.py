"""QuantEcon: `MarkovChain`, `LinearStateSpace`, `ARMA` and the Lyapunov solver."""

from itertools import islice
from typing import Any

import numpy as np
import quantecon
from scipy import sparse

import stochcheck
from stochcheck.adapters._layout import first_order
from stochcheck.oracle.arithmetic import Array


@stochcheck.implements("chain.stationary_distribution")
def gth_solve(P: Array) -> Array:
    return quantecon.gth_solve(P)


@stochcheck.implements("chain.stationary_distributions")
def stationary_distributions(P: Array) -> Array:
    return quantecon.MarkovChain(P).stationary_distributions


@stochcheck.implements("chain.recurrent_classes")
def recurrent_classes(P: Array) -> list[Array]:
    return quantecon.MarkovChain(P).recurrent_classes


@stochcheck.implements("chain.is_irreducible")
def is_irreducible(P: Array) -> bool:
    return quantecon.MarkovChain(P).is_irreducible


@stochcheck.implements("chain.period")
def period(P: Array) -> int:
    return quantecon.MarkovChain(P).period


@stochcheck.implements("chain.simulate")
def dense_chain(P: Array, start: int, steps: int, seed: int) -> Array:
    return quantecon.MarkovChain(P).simulate(steps + 1, init=start, random_state=seed)


@stochcheck.implements("chain.simulate")
def sparse_chain(P: Array, start: int, steps: int, seed: int) -> Array:
    return dense_chain(sparse.csr_matrix(P), start, steps, seed)


@stochcheck.implements("var.lyapunov")
def doubling(A: Array, Q: Array) -> Array:
    return quantecon.solve_discrete_lyapunov(A, Q)


def _state_space(A: Array, B: Array, mean0: Array, cov0: Array | None = None) -> Any:
    return quantecon.LinearStateSpace(A, B, np.eye(len(A)), mu_0=mean0, Sigma_0=cov0)


@stochcheck.implements("var.moments")
def moments(A: Array, B: Array, mean0: Array, cov0: Array, t: int) -> tuple[Array, Array]:
    sequence = _state_space(A, B, mean0, cov0).moment_sequence()
    mean, _, covariance, _ = next(islice(sequence, t, None))
    return mean.ravel(), covariance


@stochcheck.implements("var.limit_moments")
def limit_moments(A: Array, B: Array, x0: Array) -> tuple[Array, Array]:
    mean, _, covariance, *_ = _state_space(A, B, x0).stationary_distributions()
    return mean.ravel(), covariance


@stochcheck.implements("var.impulse_response")
def var_impulse_response(coefs: Array, B: Array, horizon: int) -> list[Array]:
    return quantecon.LinearStateSpace(*first_order(coefs, B)).impulse_response(horizon)[1]


@stochcheck.implements("var.simulate")
def var_simulate(A: Array, B: Array, x0: Array, steps: int, seed: int) -> Array:
    return _state_space(A, B, x0).simulate(steps + 1, random_state=seed)[0].T


def _arma(phi: Array, beta: Array, variance: float = 1.0) -> Any:
    """Its MA polynomial begins with 1, so beta[0] moves into the shock's standard deviation."""
    return quantecon.ARMA(phi, beta[1:] / beta[0], sigma=abs(beta[0]) * np.sqrt(variance))


@stochcheck.implements("arma.autocovariance")
def autocovariance(phi: Array, beta: Array, variance: float, lags: int) -> Array:
    return _arma(phi, beta, variance).autocovariance(lags + 1)


@stochcheck.implements("arma.impulse_response")
def arma_impulse_response(phi: Array, beta: Array, horizon: int) -> Array:
    return beta[0] * _arma(phi, beta).impulse_response(horizon + 1)


@stochcheck.implements("arma.spectral_density")
def spectral_density(phi: Array, beta: Array, variance: float, omega: Array) -> Array:
    return _arma(phi, beta, variance).spectral_density(res=omega)[1] / (2 * np.pi)


def _compile() -> None:
    """Numba compiles on the first call, which must not count against a case's time limit."""
    P = np.full((2, 2), 0.5)
    gth_solve(P)
    dense_chain(P, 0, 2, 0)
    sparse_chain(P, 0, 2, 0)
    var_simulate(P, P, P[0], 2, 0)


_compile()
