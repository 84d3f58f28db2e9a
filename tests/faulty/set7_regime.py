"""A blind set of faulty hidden-chain filters, three for each operation."""

from functools import reduce

import numpy as np

from tests.faulty import fault
from tests.sound import regime as sound
from tests.sound.numerics import log, normal_log_densities, normalised


def _update(prior, row):
    joint = log(prior) + row
    return normalised(np.exp(joint - joint.max()))


@fault("regime.predicted", ordinary=True)
def final_forecast_skips_the_last_observation(P, q0, log_densities):
    laws = sound.predicted(P, q0, log_densities)[:-1]
    return np.vstack([laws, laws[-1] @ P])


@fault("regime.predicted", ordinary=True)
def initial_law_reused_as_the_work_buffer(P, q0, log_densities):
    laws, belief = [q0.copy()], np.asarray(q0)
    for row in log_densities:
        np.matmul(_update(belief, row), P, out=belief)
        laws.append(belief.copy())
    return np.array(laws)


@fault("regime.predicted", ordinary=False)
def each_block_of_1024_starts_again_from_q0(P, q0, log_densities):
    blocks = [log_densities[t : t + 1024] for t in range(0, len(log_densities), 1024)]
    return np.vstack([q0, *(sound.predicted(P, q0, block)[1:] for block in blocks)])


@fault("regime.filtered", ordinary=True)
def prediction_step_runs_before_the_first_update(P, q0, log_densities):
    return sound.filtered(P, q0 @ P, log_densities)


@fault("regime.filtered", ordinary=True)
def regimes_below_a_tenth_of_a_percent_pruned(P, q0, log_densities):
    laws, prior = [], q0
    for row in log_densities:
        posterior = _update(prior, row)
        laws.append(normalised(np.where(posterior < 1e-3, 0, posterior)))
        prior = laws[-1] @ P
    return np.array(laws)


@fault("regime.filtered", ordinary=False)
def shift_set_by_a_regime_that_cannot_occur(P, q0, log_densities):
    laws, prior = [], q0
    for weights in np.exp(log_densities - log_densities.max(axis=1, keepdims=True)):
        laws.append(normalised(prior * weights))
        prior = laws[-1] @ P
    return np.array(laws)


def _log_add_within_a_beam(a, b):
    high, low = np.maximum(a, b), np.minimum(a, b)
    return np.where(low < high - 7, high, np.logaddexp(high, low))


@fault("regime.log_likelihood", ordinary=True)
def fast_log_add_ignores_terms_seven_nats_down(P, q0, log_densities):
    forward, log_P = log(q0) + log_densities[0], log(P)
    for row in log_densities[1:]:
        forward = reduce(_log_add_within_a_beam, forward[:, None] + log_P) + row
    return float(reduce(_log_add_within_a_beam, forward))


@fault("regime.log_likelihood", ordinary=True)
def row_maxima_removed_from_the_callers_densities(P, q0, log_densities):
    peaks = log_densities.max(axis=1, keepdims=True)
    log_densities -= peaks
    return sound.log_likelihood(P, q0, log_densities) + peaks.sum()


@fault("regime.log_likelihood", ordinary=False)
def forward_lattice_kept_in_single_precision(P, q0, log_densities):
    lattice, log_P = np.empty(log_densities.shape, dtype=np.float32), log(P)
    prior = log(q0)
    for t, row in enumerate(log_densities):
        lattice[t] = prior + row
        prior = np.logaddexp.reduce(lattice[t, :, None] + log_P, axis=0)
    return float(np.logaddexp.reduce(lattice[-1]))


@fault("regime.gaussian_filtered", ordinary=True)
def half_missing_from_the_log_variance(P, q0, means, variances, y):
    return sound.filtered(P, q0, -np.log(variances) - 0.5 * (y[:, None] - means) ** 2 / variances)


@fault("regime.gaussian_filtered", ordinary=False)
def variances_held_above_a_minimum_covariance(P, q0, means, variances, y):
    return sound.gaussian_filtered(P, q0, means, np.maximum(variances, 1e-6), y)


@fault("regime.gaussian_filtered", ordinary=False)
def squared_distance_expanded_into_three_products(P, q0, means, variances, y):
    precisions = 1 / variances
    distances = (
        means**2 * precisions - 2 * np.outer(y, means * precisions) + np.outer(y**2, precisions)
    )
    return sound.filtered(P, q0, 0.5 * (np.log(precisions) - distances))


@fault("regime.gaussian_log_likelihood", ordinary=True)
def log_two_pi_typed_to_four_decimals(P, q0, means, variances, y):
    terms = 1.8379 + np.log(variances) + (y[:, None] - means) ** 2 / variances
    return sound.log_likelihood(P, q0, -0.5 * terms)


@fault("regime.gaussian_log_likelihood", ordinary=True)
def forward_sum_broadcast_along_the_wrong_axis(P, q0, means, variances, y):
    first, *rest = normal_log_densities(means, variances, y)
    forward, log_P = log(q0) + first, log(P)
    for row in rest:
        forward = np.logaddexp.reduce(forward + log_P, axis=1) + row
    return np.logaddexp.reduce(forward)


@fault("regime.gaussian_log_likelihood", ordinary=False)
def densities_padded_with_1e_300_before_the_log(P, q0, means, variances, y):
    densities = np.exp(normal_log_densities(means, variances, y))
    return sound.log_likelihood(P, q0, np.log(densities + 1e-300))
