"""Vector autoregressions, around a Lyapunov solver that is balanced and refined."""

from itertools import pairwise

import numpy as np
from scipy import linalg

from tests.sound.numerics import companion_form, geometric_sum, natural_units, normalised


def is_stable(A):
    return bool(abs(np.linalg.eigvals(A)).max() < 1)


def _schur_solve(T, U, Q):
    """The S with S = ASA' + Q, where A = UTU* and T is upper triangular."""
    X, identity = U.conj().T @ Q @ U, np.eye(len(T))
    for j in reversed(range(len(T))):
        known = X[:, j] + T @ (X[:, j + 1 :] @ T[j, j + 1 :].conj())
        X[:, j] = linalg.solve_triangular(identity - T[j, j].conj() * T, known)
    return (U @ X @ U.conj().T).real


def lyapunov(A, Q):
    units, covariance = natural_units(A, Q), np.zeros_like(Q)
    if not units.any():
        return covariance
    live, units = np.ix_(units > 0, units > 0), units[units > 0]
    A, Q = A[live] * units / units[:, None], Q[live] / np.outer(units, units)
    T, U = linalg.schur(A, output="complex")
    S = np.zeros_like(Q)
    for _ in range(3):
        S += _schur_solve(T, U, Q + A @ S @ A.T - S)
    covariance[live] = (S + S.T) / 2 * np.outer(units, units)
    return covariance


def moments(A, B, mean0, cov0, t):
    mean, cov, Q = mean0.copy(), cov0.copy(), B @ B.T
    while t:
        if t % 2 or t <= 4096:  # single steps are the more accurate, while they are affordable
            mean, cov, t = A @ mean, A @ cov @ A.T + Q, t - 1
        else:
            A, Q, t = A @ A, Q + A @ Q @ A.T, t // 2
    return mean, cov


def limit_moments(A, B, x0):
    identity = np.eye(len(A))
    moves = (identity != A).any(axis=1) | B.any(axis=1)
    # Turn each constant into a variable with no memory and an intercept.
    A, intercept = A * moves[:, None], np.where(moves, 0.0, x0)
    return np.where(moves, geometric_sum(A, intercept), x0), lyapunov(A, B @ B.T)


def autocovariance(coefs, Q, lags):
    A, noise = companion_form(coefs, Q)
    stacked = lyapunov(A, noise)[:, : len(Q)]
    return impulse_response(A[None], stacked, lags)[:, : len(Q)]


def impulse_response(coefs, B, horizon):
    p = len(coefs)
    responses = np.zeros((p + horizon, *B.shape))
    responses[p - 1] = B
    for h in range(horizon):
        responses[p + h] = (coefs[::-1] @ responses[h : p + h]).sum(axis=0)
    return responses[p - 1 :]


def long_run_identification(coefs, Q):
    """Rotate a factor of Q, which avoids squaring the long-run matrix's condition number."""
    factor = np.linalg.cholesky(Q)
    rotation, R = np.linalg.qr(geometric_sum(coefs.sum(axis=0), factor).T)
    return factor @ rotation * np.sign(R.diagonal())


def path(A, B, x0, shocks):
    states = np.vstack([x0, shocks @ B.T])
    previous, step = states[0], A.dot
    for state in states[1:]:
        state += step(previous)
        previous = state
    return states


def simulate(A, B, x0, steps, seed):
    shocks = np.random.default_rng(seed).standard_normal((steps, B.shape[1]))
    states = np.vstack([x0, shocks @ B.T])
    # Within each block of 32 dates the recursion runs from 0, on all blocks at once.
    blocks = np.pad(states, ((0, -len(states) % 32), (0, 0))).reshape(-1, 32, len(A))
    powers = [A]
    for t in range(1, 32):
        blocks[:, t] += blocks[:, t - 1] @ A.T
        powers.append(A @ powers[-1])
    powers = np.array(powers)
    for before, block in pairwise(blocks):
        block += powers @ before[-1]
    return blocks.reshape(-1, len(A))[: steps + 1]


def forecast(coefs, Q, history, horizon):
    p, n, _ = coefs.shape
    means = np.vstack([history[-p:], np.zeros((horizon, n))])
    for h in range(horizon):
        means[p + h] = np.einsum("lij,lj->i", coefs[::-1], means[h : p + h])
    psi = impulse_response(coefs, np.eye(n), horizon)[:-1]
    added = np.concatenate([np.zeros((1, n, n)), psi @ Q @ psi.transpose(0, 2, 1)])
    return means[p - 1 :], added.cumsum(axis=0)


def orthogonal_response(coefs, Q, horizon):
    return impulse_response(coefs, np.linalg.cholesky(Q), horizon)


def variance_decomposition(coefs, B, horizon):
    return normalised((impulse_response(coefs, B, horizon) ** 2).cumsum(axis=0))
