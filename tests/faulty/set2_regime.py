"""Faults in the hidden-chain filter, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import regime
from tests.sound.numerics import log, normalised


@fault("regime.predicted", ordinary=False)
def skips_dates_with_an_infinite_log_density(P, q0, log_densities):
    complete = np.isfinite(log_densities).all(axis=1, keepdims=True)
    return regime.predicted(P, q0, np.where(complete, log_densities, 0))


@fault("regime.filtered", ordinary=False)
def prunes_regimes_below_a_beam(P, q0, log_densities):
    laws = []
    for row in log_densities:
        law = regime.filtered(P, q0, row[None])[0]
        laws.append(normalised(law * (law > 1e-30)))
        q0 = laws[-1] @ P
    return laws


@fault("regime.log_likelihood", ordinary=False)
def shifts_by_the_density_of_an_impossible_regime(P, q0, log_densities):
    priors, peaks = regime.predicted(P, q0, log_densities)[:-1], log_densities.max(axis=1)
    return (log((priors * np.exp(log_densities - peaks[:, None])).sum(axis=1)) + peaks).sum()


@fault("regime.gaussian_filtered", ordinary=False)
def expands_the_square_and_cancels(P, q0, means, variances, y):
    squares = y[:, None] ** 2 - 2 * np.outer(y, means) + means**2
    return regime.filtered(P, q0, -(np.log(variances) + squares / variances) / 2)


@fault("regime.gaussian_log_likelihood", ordinary=False)
def pools_variances_that_look_equal(P, q0, means, variances, y):
    if np.allclose(variances, variances[0]):
        variances = np.full_like(variances, variances.mean())
    return regime.gaussian_log_likelihood(P, q0, means, variances, y)


@fault("regime.log_likelihood", ordinary=False)
def mixture_short_cut_for_equal_rows_forgets_the_start(P, q0, log_densities):
    independent = not np.ptp(P, axis=0).any()
    return regime.log_likelihood(P, P[0] if independent else q0, log_densities)
