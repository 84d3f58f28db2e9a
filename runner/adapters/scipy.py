"""SciPy: `linalg`'s matrix equations, `signal`'s discrete-time systems, and `csgraph`."""

from typing import Any

import numpy as np
from scipy import linalg, signal, sparse

import stochcheck
from stochcheck.adapters._layout import ANY_ARRAY, first_order, lag_polynomial
from stochcheck.oracle.arithmetic import Array


def _edges(P: Array) -> Any:
    """P as a sparse graph, in which csgraph says that a stored zero is an edge."""
    graph: Any = P.copy() if sparse.issparse(P) else sparse.csr_array(P)
    graph.eliminate_zeros()
    return graph


@stochcheck.implements("chain.is_irreducible", accepts=ANY_ARRAY)
def dense_graph(P: Array) -> bool:
    return sparse.csgraph.connected_components(P, connection="strong")[0] == 1


@stochcheck.implements("chain.is_irreducible", accepts=(*ANY_ARRAY, "sparse"))
def sparse_graph(P: Array) -> bool:
    return dense_graph(_edges(P))


@stochcheck.implements("chain.is_irreducible", accepts=ANY_ARRAY)
def shortest_paths(P: Array) -> bool:
    return bool(np.isfinite(sparse.csgraph.shortest_path(P > 0)).all())


@stochcheck.implements("chain.communication_classes", accepts=ANY_ARRAY)
def dense_classes(P: Array) -> list[Array]:
    count, labels = sparse.csgraph.connected_components(P, connection="strong")
    return [np.flatnonzero(labels == label) for label in range(count)]


@stochcheck.implements("chain.communication_classes", accepts=(*ANY_ARRAY, "sparse"))
def sparse_classes(P: Array) -> list[Array]:
    return dense_classes(_edges(P))


@stochcheck.implements("var.lyapunov", accepts=ANY_ARRAY)
def default(A: Array, Q: Array) -> Array:
    return linalg.solve_discrete_lyapunov(A, Q)


@stochcheck.implements("var.lyapunov", accepts=ANY_ARRAY)
def direct(A: Array, Q: Array) -> Array:
    return linalg.solve_discrete_lyapunov(A, Q, method="direct")


@stochcheck.implements("var.lyapunov", accepts=ANY_ARRAY)
def bilinear(A: Array, Q: Array) -> Array:
    return linalg.solve_discrete_lyapunov(A, Q, method="bilinear")


@stochcheck.implements("kalman.steady_state", accepts=ANY_ARRAY)
def balanced(A: Array, Q: Array, C: Array, R: Array) -> Array:
    # It states the control problem, of which filtering is the transpose.
    return linalg.solve_discrete_are(A.T, C.T, Q, R)


@stochcheck.implements("kalman.steady_state", accepts=ANY_ARRAY)
def unbalanced(A: Array, Q: Array, C: Array, R: Array) -> Array:
    return linalg.solve_discrete_are(A.T, C.T, Q, R, balanced=False)


@stochcheck.implements("var.path", accepts=ANY_ARRAY)
def dlsim(A: Array, B: Array, x0: Array, shocks: Array) -> Array:
    # It returns one state per input, so the last state needs an input that is never used.
    inputs = np.pad(shocks, [(0, 1), (0, 0)])
    return signal.dlsim((A, B, np.eye(len(A)), 0 * B, 1), inputs, x0=x0)[2]


@stochcheck.implements("var.impulse_response", accepts=ANY_ARRAY)
def dimpulse(coefs: Array, B: Array, horizon: int) -> Array:
    # An input reaches the state one date later.
    _, by_shock = signal.dimpulse((*first_order(coefs, B), 0 * B, 1), n=horizon + 2)
    return np.stack(by_shock, axis=-1)[1:]


@stochcheck.implements("additive.impulse_response", accepts=ANY_ARRAY)
def dstep(A: Array, B: Array, D: Array, F: Array, horizon: int) -> Array:
    # The level's response to an impulse is the increment's response to a step.
    return np.stack(signal.dstep((A, B, D, F, 1), n=horizon + 1)[1], axis=-1)


@stochcheck.implements("arma.impulse_response", accepts=ANY_ARRAY)
def lfilter(phi: Array, beta: Array, horizon: int) -> Array:
    return signal.lfilter(beta, lag_polynomial(phi), signal.unit_impulse(horizon + 1))


@stochcheck.implements("arma.impulse_response", accepts=ANY_ARRAY)
def transfer_function(phi: Array, beta: Array, horizon: int) -> Array:
    # Its polynomials are in z and not in the lag, which is the same once their degrees are equal.
    size = max(len(phi) + 1, len(beta))
    polynomials = (np.pad(each, (0, size - len(each))) for each in (beta, lag_polynomial(phi)))
    return signal.dimpulse((*polynomials, 1), n=horizon + 1)[1][0][:, 0]


@stochcheck.implements("arma.spectral_density", accepts=ANY_ARRAY)
def freqz(phi: Array, beta: Array, variance: float, omega: Array) -> Array:
    _, response = signal.freqz(beta, lag_polynomial(phi), worN=omega)
    return np.abs(response) ** 2 * variance / (2 * np.pi)


@stochcheck.implements("estimate.autocovariance")
def correlate_direct(x: Array, lags: int) -> Array:
    return _autocovariance(x, lags, "direct")


@stochcheck.implements("estimate.autocovariance")
def correlate_fft(x: Array, lags: int) -> Array:
    return _autocovariance(x, lags, "fft")


def _autocovariance(x: Array, lags: int, method: str) -> Array:
    centred = x - x.mean()
    return signal.correlate(centred, centred, method=method)[len(x) - 1 :][: lags + 1] / len(x)


@stochcheck.implements("estimate.yule_walker")
def solve_toeplitz(x: Array, p: int) -> tuple[Array, float]:
    c = _autocovariance(x, p, "auto")
    phi = linalg.solve_toeplitz(c[:-1], c[1:])
    return phi, c[0] - phi @ c[1:]
