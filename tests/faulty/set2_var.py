"""Faults in vector autoregressions, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import var

_covariances = {}


@fault("var.is_stable", ordinary=False)
def wants_the_1024th_power_to_be_a_contraction(A):
    with np.errstate(all="ignore"):
        return bool(np.linalg.norm(np.linalg.matrix_power(A, 1024)) < 0.999)


@fault("var.lyapunov", ordinary=False)
def diagonalises_a_defective_matrix(A, Q):
    roots, vectors = np.linalg.eig(A)
    inverse = np.linalg.pinv(vectors)
    rotated = inverse @ Q @ inverse.conj().T / (1 - np.outer(roots, roots.conj()))
    return (vectors @ rotated @ vectors.conj().T).real


@fault("var.lyapunov", ordinary=False)
def caches_on_input_rounded_to_eight_decimals(A, Q):
    key = (A.round(8).tobytes(), Q.round(8).tobytes())
    if key not in _covariances:
        _covariances[key] = var.lyapunov(A, Q)
    return _covariances[key].copy()


@fault("var.moments", ordinary=False)
def treats_a_small_starting_covariance_as_zero(A, B, mean0, cov0, t):
    return var.moments(A, B, mean0, 0 * cov0 if np.allclose(cov0, 0) else cov0, t)


@fault("var.moments", ordinary=False)
def skips_the_start_when_every_root_is_zero(A, B, mean0, cov0, t):
    """A nilpotent A forgets the start after n steps, not after one."""
    if t and not np.linalg.eigvals(A).any():
        mean0, cov0 = 0 * mean0, 0 * cov0
    return var.moments(A, B, mean0, cov0, t)


@fault("var.limit_moments", ordinary=False)
def takes_any_unshocked_unit_diagonal_for_a_constant(A, B, x0):
    constant = (A.diagonal() == 1) & ~B.any(axis=1)
    return var.limit_moments(np.where(constant[:, None], np.eye(len(A)), A), B, x0)


@fault("var.limit_moments", ordinary=False)
def only_the_first_constant_feeds_the_others(A, B, x0):
    constants = np.flatnonzero((np.eye(len(A)) == A).all(axis=1) & ~B.any(axis=1))
    A = A.copy()
    A[:, constants[1:]] = np.eye(len(A))[:, constants[1:]]
    return var.limit_moments(A, B, x0)


@fault("var.autocovariance", ordinary=False)
def returns_at_least_as_many_lags_as_the_order(coefs, Q, lags):
    return var.autocovariance(coefs, Q, max(lags, len(coefs) - 1))


@fault("var.autocovariance", ordinary=False)
def adds_a_ridge_when_cholesky_fails(coefs, Q, lags):
    try:
        np.linalg.cholesky(Q)
    except np.linalg.LinAlgError:
        Q = Q + 1e-6 * np.diag(Q.diagonal())
    return var.autocovariance(coefs, Q, lags)


@fault("var.impulse_response", ordinary=False)
def trims_last_lags_with_small_coefficients(coefs, B, horizon):
    while len(coefs) > 1 and np.allclose(coefs[-1], 0):
        coefs = coefs[:-1]
    return var.impulse_response(coefs, B, horizon)


@fault("var.long_run_identification", ordinary=False)
def pseudo_inverts_the_long_run_matrix(coefs, Q):
    gap = np.eye(len(Q)) - coefs.sum(axis=0)
    R = np.linalg.qr((np.linalg.pinv(gap, rcond=1e-10) @ np.linalg.cholesky(Q)).T, mode="r")
    return gap @ R.T * np.sign(R.diagonal())


@fault("var.path", ordinary=False)
def forgets_shocks_older_than_512_dates(A, B, x0, shocks):
    states = var.path(A, B, x0, shocks)
    if len(shocks) > 512:
        old = var.path(A, B, 0 * x0, shocks[:-512])
        states[512:] -= old @ np.linalg.matrix_power(A, 512).T
    return states


def _shocks(B, steps, seed):
    return np.random.default_rng(seed).standard_normal((steps, B.shape[1]))


@fault("var.simulate", ordinary=True)
def clips_shocks_at_two_and_a_half_deviations(A, B, x0, steps, seed):
    return var.path(A, B, x0, _shocks(B, steps, seed).clip(-2.5, 2.5))


@fault("var.simulate", ordinary=True)
def second_half_mirrors_the_shocks_of_the_first(A, B, x0, steps, seed):
    half = _shocks(B, (steps + 1) // 2, seed)
    return var.path(A, B, x0, np.vstack([half, -half])[:steps])


@fault("var.simulate", ordinary=False)
def shrinks_roots_to_at_most_095(A, B, x0, steps, seed):
    radius = abs(np.linalg.eigvals(A)).max()
    return var.simulate(A * 0.95 / max(radius, 0.95), B, x0, steps, seed)


@fault("var.simulate", ordinary=False)
def drops_shocks_beyond_the_number_of_states(A, B, x0, steps, seed):
    return var.simulate(A, B[:, : len(A)], x0, steps, seed)
