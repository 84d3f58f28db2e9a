"""Blind set 6: hidden-chain filters that are wrong only on demanding input."""

import numpy as np
from scipy import special

from tests.faulty import fault
from tests.sound import regime as sound
from tests.sound.numerics import log, normal_log_densities, normalised


@fault("regime.predicted", ordinary=False)
def prediction_is_skipped_for_a_nearly_identity_matrix(P, q0, log_densities):
    return sound.predicted(np.eye(len(P)) if np.allclose(np.diag(P), 1) else P, q0, log_densities)


@fault("regime.predicted", ordinary=False)
def uninformative_rows_are_dropped_with_their_transition(P, q0, log_densities):
    informative = np.ptp(log_densities, axis=1) > 0
    return sound.predicted(P, q0, log_densities[informative])[np.append(0, informative.cumsum())]


@fault("regime.predicted", ordinary=False)
def log_matrix_product_uses_one_shift_for_all_regimes(P, q0, log_densities):
    rows = [log(q0)]
    for row in log_densities:
        rows.append(log(special.softmax(rows[-1] + row) @ P))
    return np.exp(rows)


@fault("regime.filtered", ordinary=False)
def long_series_are_split_into_blocks_with_a_warm_up(P, q0, log_densities):
    blocks = []
    for first in range(0, len(log_densities), 1024):
        warm_up = min(first, 256)
        window = log_densities[first - warm_up : first + 1024]
        blocks.append(sound.filtered(P, q0, window)[warm_up:])
    return np.vstack(blocks)


@fault("regime.filtered", ordinary=False)
def log_of_an_impossible_move_is_minus_ten_thousand(P, q0, log_densities):
    log_P, prior, rows = np.maximum(log(P), -1e4), log(q0), []
    for row in log_densities:
        rows.append(special.log_softmax(prior + row))
        prior = np.logaddexp.reduce(rows[-1][:, None] + log_P, axis=0)
    return np.exp(rows)


@fault("regime.log_likelihood", ordinary=False)
def forward_weights_are_rescaled_every_sixteenth_step(P, q0, log_densities):
    levels = log_densities.max(axis=1)
    weights, total = q0, levels.sum()
    for t, densities in enumerate(np.exp(log_densities - levels[:, None]), 1):
        weights = (weights * densities) @ P
        if t % 16 == 0:
            total += log(weights.sum())
            weights = normalised(weights)
    return total + log(weights.sum())


@fault("regime.log_likelihood", ordinary=False)
def beam_keeps_the_32_likeliest_regimes_when_sparse(P, q0, log_densities):
    beam = 32 if np.count_nonzero(P) < P.size / 4 else len(P)
    log_P, forward = log(P), log(q0)
    for row in log_densities:
        forward = forward + row
        kept = np.argsort(forward)[-beam:]
        forward = np.logaddexp.reduce(forward[kept, None] + log_P[kept], axis=0)
    return np.logaddexp.reduce(forward)


@fault("regime.log_likelihood", ordinary=False)
def equal_rows_short_cut_forgets_the_initial_law(P, q0, log_densities):
    if (P[0] == P).all():
        return special.logsumexp(log_densities + log(P[0]), axis=1).sum()
    return sound.log_likelihood(P, q0, log_densities)


@fault("regime.gaussian_filtered", ordinary=False)
def variances_equal_to_an_absolute_tolerance_are_pooled(P, q0, means, variances, y):
    if np.allclose(variances, variances[0]):
        variances = np.full_like(variances, variances.mean())
    return sound.gaussian_filtered(P, q0, means, variances, y)


@fault("regime.gaussian_filtered", ordinary=False)
def observations_are_winsorised_ten_deviations_past_the_regimes(P, q0, means, variances, y):
    margin = 10 * np.sqrt(variances.max())
    inside = np.clip(y, means.min() - margin, means.max() + margin)
    return sound.gaussian_filtered(P, q0, means, variances, inside)


@fault("regime.gaussian_log_likelihood", ordinary=False)
def trailing_zero_observations_are_taken_for_padding(P, q0, means, variances, y):
    return sound.gaussian_log_likelihood(P, q0, means, variances, np.trim_zeros(y, "b"))


@fault("regime.gaussian_log_likelihood", ordinary=False)
def variances_are_floored_relative_to_the_largest(P, q0, means, variances, y):
    floored = np.maximum(variances, 1e-10 * variances.max())
    return sound.log_likelihood(P, q0, normal_log_densities(means, floored, y))
