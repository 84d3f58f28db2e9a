"""Units and condition numbers for VARs, their additive functionals and their likelihoods."""

import numpy as np

from stochcheck.oracle.arithmetic import Array
from stochcheck.properties.judging.allowance import HOPELESSLY_CONDITIONED, Accuracy
from stochcheck.properties.judging.dynamics import (
    correlation_condition,
    dynamics,
    lagged,
    row_norms,
)
from stochcheck.properties.judging.outcome import Parts


def stability(A: Array) -> Accuracy:
    """Judged where no rounding can carry an eigenvalue across the circle, or A is triangular."""
    from scipy.linalg import matrix_balance

    if not np.triu(A, 1).any() or not np.tril(A, -1).any():
        gap = 1 - np.abs(A.diagonal()).max()
        return Accuracy(0.0, 1 / abs(gap) if gap else 1.0)
    balanced, identity = matrix_balance(A)[0], np.eye(len(A))
    nearest = np.exp(1j * np.angle(np.linalg.eigvals(balanced)))
    margin = np.linalg.svd(nearest[:, None, None] * identity - balanced, compute_uv=False).min()
    return Accuracy(0.0, (1 + np.linalg.norm(balanced, 2)) / margin)


def lyapunov(A: Array, Q: Array) -> Accuracy:
    unit, kappa, _ = dynamics(A, np.sqrt(Q.diagonal()))
    return Accuracy(np.outer(unit, unit), kappa)


def autocovariance(coefs: Array, Q: Array) -> Accuracy:
    unit, kappa, _ = lagged(coefs, np.sqrt(Q.diagonal()))
    return Accuracy(np.outer(unit, unit), kappa)


def moments(A: Array, B: Array, mean0: Array, cov0: Array, t: int) -> Accuracy:
    mean = dynamics(A, np.abs(mean0), t)
    spread = dynamics(A, row_norms(B) + np.sqrt(cov0.diagonal()), t)
    unit = spread.unit * np.power(spread.growth, t)
    units = [mean.unit * np.power(mean.growth, t), np.outer(unit, unit)]
    return Accuracy(units, max(mean.kappa, spread.kappa))


def limit_moments(expected: Parts, A: Array, B: Array, x0: Array) -> Accuracy:
    moving = (np.eye(len(A)) != A).any(axis=1) | B.any(axis=1)
    level, spread, kappa = np.abs(x0), np.abs(x0), 1.0
    if moving.any():
        block = A[np.ix_(moving, moving)]
        push = row_norms(B) + np.abs(x0) + np.abs(A) @ np.abs(x0 * ~moving)
        level[moving], kappa, _ = dynamics(block, push[moving])
        spread[moving], noise_kappa, _ = dynamics(
            block, (row_norms(B) if B.any() else push)[moving]
        )
        kappa = max(kappa, noise_kappa)
    level[level == 0], spread[spread == 0] = level.max(), spread.max()
    return Accuracy([level + np.abs(expected[0]), np.outer(spread, spread)], kappa)


def impulse_response(coefs: Array, B: Array, horizon: int) -> Accuracy:
    response = lagged(coefs, row_norms(B), horizon)
    return Accuracy(response.over_time(horizon)[:, :, None], response.kappa)


def long_run_identification(coefs: Array, Q: Array) -> Accuracy:
    """I - sum(coefs) is inverted, and then the long-run covariance is factored."""
    unit = np.sqrt(Q.diagonal())
    scaled = coefs * unit / unit[:, None]
    effect = np.linalg.inv(np.eye(len(Q)) - scaled.sum(axis=0))
    inverting = np.linalg.norm(effect, 2) * (1 + np.linalg.norm(np.abs(scaled).sum(axis=0), 2))
    long_run = effect @ (Q / unit / unit[:, None]) @ effect.T
    return Accuracy(unit[:, None], inverting + correlation_condition(long_run))


def path(A: Array, B: Array, x0: Array, shocks: Array) -> Accuracy:
    states = dynamics(A, np.abs(x0) + row_norms(B) * np.abs(shocks).max(), len(shocks))
    return Accuracy(states.over_time(len(shocks)), states.kappa)


def martingale_loading(A: Array, B: Array, D: Array, F: Array) -> Accuracy:
    """The unit of a row of h is the size of the terms that add up to it."""
    unit, kappa, _ = dynamics(A, row_norms(B))
    if not np.isfinite(kappa):
        return HOPELESSLY_CONDITIONED
    total_response = row_norms(np.linalg.solve(np.eye(len(A)) - A, B))
    return Accuracy((row_norms(F) + np.abs(D) @ (unit + total_response))[:, None], kappa)


def long_run_covariance(A: Array, B: Array, D: Array, F: Array) -> Accuracy:
    loading = martingale_loading(A, B, D, F)
    return Accuracy(np.outer(loading.unit, loading.unit), loading.kappa)


def level_response(expected: Array, A: Array, B: Array, D: Array, F: Array) -> Accuracy:
    unit, kappa, _ = dynamics(A, row_norms(B))
    reached = np.maximum.accumulate(np.abs(expected).max(axis=2))
    return Accuracy((row_norms(F) + np.abs(D) @ unit + reached)[:, :, None], kappa)


def decomposition(
    A: Array, B: Array, D: Array, F: Array, nu: Array, x0: Array, y0: Array, shocks: Array
) -> Accuracy:
    """The parts share one unit, since any of them may be found as Y less the others."""
    loading = martingale_loading(A, np.column_stack([B, x0]), D, F)
    walked = 1 + np.abs(shocks.cumsum(axis=0)).max()
    unit = np.ravel(loading.unit) * walked + np.abs(y0)
    dated = unit + np.outer(np.arange(len(shocks) + 1), np.abs(nu))
    return Accuracy([dated, dated, dated, unit], loading.kappa + len(shocks))


def cointegration(expected: Array, A: Array, B: Array, D: Array, F: Array, nu: Array) -> Accuracy:
    """Judged only where the rank is exact and the non-zero singular values are far from 0."""
    loading = martingale_loading(A, B, D, F)
    if not loading.can_judge("float64"):
        return HOPELESSLY_CONDITIONED
    terms = np.max(loading.unit) + np.abs(nu).max()
    rank = len(nu) - round(expected.trace())
    h = F + D @ np.linalg.solve(np.eye(len(A)) - A, B)
    singular = np.linalg.svd(np.column_stack([nu, h]), compute_uv=False)
    if rank == 0:  # with nothing to compare it with, a residue of rounding looks like rank
        return HOPELESSLY_CONDITIONED if terms else Accuracy(1.0)
    gap = singular[rank - 1] / terms
    return Accuracy(1.0, loading.kappa / gap) if gap > 1e-4 else HOPELESSLY_CONDITIONED


def consumption(A: Array, B: Array, D: Array, F: Array, rho: float, nu: float) -> Accuracy:
    loading = martingale_loading(np.exp(nu - rho) * A, B, D, F)
    return Accuracy(np.ravel(loading.unit), loading.kappa)


def recovered_shocks(
    A: Array, B: Array, D: Array, F: Array, nu: Array, x0: Array, dy: Array
) -> Accuracy:
    """The state moves by A - B F^-1 D, pushed by the data. Then F is inverted."""
    observed = row_norms(F)
    scaled = F / observed[:, None]
    to_shocks = np.linalg.inv(scaled) / observed
    data = np.abs(dy).max(axis=0) + np.abs(nu)
    push = np.abs(x0) + np.abs(B @ to_shocks) @ data
    unit, kappa, _ = dynamics(A - B @ to_shocks @ D, push, len(dy))
    size = (np.abs(to_shocks) @ (data + np.abs(D) @ unit)).max()
    inverting = np.linalg.cond(scaled)  # which a Kalman filter squares, by inverting FF'
    return Accuracy(size, (kappa + inverting) * inverting)


def log_likelihood(
    expected: Array, A: Array, B: Array, D: Array, F: Array, nu: Array, x0: Array, dy: Array
) -> Accuracy:
    shocks = recovered_shocks(A, B, D, F, nu, x0, dy)
    constants = len(dy) * (len(F) + np.abs(np.log(row_norms(F))).sum())
    size = abs(expected) + 2 * constants
    # An error in the shocks is multiplied by the shocks, whose squares sum to at most 2 size.
    magnified = 1 + shocks.unit * np.sqrt(dy.size / size)
    return Accuracy(size, shocks.kappa * magnified + len(dy))


def efficient_information(expected: Array, V: Array) -> Accuracy:
    return Accuracy(expected, correlation_condition(V))
