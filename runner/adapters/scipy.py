"""SciPy: `linalg`'s Lyapunov solver, `signal`'s discrete-time systems, and `csgraph`."""

import numpy as np
from scipy import linalg, signal, sparse

import stochcheck
from stochcheck.adapters._layout import first_order, lag_polynomial
from stochcheck.oracle.arithmetic import Array


@stochcheck.implements("chain.is_irreducible")
def dense_graph(P: Array) -> bool:
    return sparse.csgraph.connected_components(P, connection="strong")[0] == 1


@stochcheck.implements("chain.is_irreducible")
def sparse_graph(P: Array) -> bool:
    return dense_graph(sparse.csr_array(P))


@stochcheck.implements("var.lyapunov")
def default(A: Array, Q: Array) -> Array:
    return linalg.solve_discrete_lyapunov(A, Q)


@stochcheck.implements("var.lyapunov")
def direct(A: Array, Q: Array) -> Array:
    return linalg.solve_discrete_lyapunov(A, Q, method="direct")


@stochcheck.implements("var.path")
def dlsim(A: Array, B: Array, x0: Array, shocks: Array) -> Array:
    # It returns one state per input, so the last state needs an input that is never used.
    inputs = np.pad(shocks, [(0, 1), (0, 0)])
    return signal.dlsim((A, B, np.eye(len(A)), 0 * B, 1), inputs, x0=x0)[2]


@stochcheck.implements("var.impulse_response")
def dimpulse(coefs: Array, B: Array, horizon: int) -> Array:
    # An input reaches the state one date later.
    _, by_shock = signal.dimpulse((*first_order(coefs, B), 0 * B, 1), n=horizon + 2)
    return np.stack(by_shock, axis=-1)[1:]


@stochcheck.implements("additive.impulse_response")
def dstep(A: Array, B: Array, D: Array, F: Array, horizon: int) -> Array:
    # The level's response to an impulse is the increment's response to a step.
    return np.stack(signal.dstep((A, B, D, F, 1), n=horizon + 1)[1], axis=-1)


@stochcheck.implements("arma.impulse_response")
def lfilter(phi: Array, beta: Array, horizon: int) -> Array:
    return signal.lfilter(beta, lag_polynomial(phi), signal.unit_impulse(horizon + 1))


@stochcheck.implements("arma.spectral_density")
def freqz(phi: Array, beta: Array, variance: float, omega: Array) -> Array:
    _, response = signal.freqz(beta, lag_polynomial(phi), worN=omega)
    return np.abs(response) ** 2 * variance / (2 * np.pi)
