"""Blind set 5: faulty hidden-chain filters."""

import numpy as np
from scipy.special import logsumexp, softmax

from tests.faulty import fault
from tests.sound import regime as sound
from tests.sound.numerics import log, normal_log_densities, normalised

_LOG_TRANSITIONS = {}


def _log_forward(log_P, q0, log_densities, advance=None):
    """The unnormalised log forward variables. `advance` replaces the prediction step."""
    rows = [log(q0) + log_densities[0]]
    for row in log_densities[1:]:
        last = rows[-1]
        prior = advance(last) if advance else np.logaddexp.reduce(last[:, None] + log_P, axis=0)
        rows.append(prior + row)
    return np.array(rows)


@fault("regime.predicted", ordinary=False)
def forecast_skipped_when_an_observation_is_uninformative(P, q0, log_densities):
    informative = (log_densities != 0).any(axis=1)  # a row of zeros stands for a missing value
    laws = sound.predicted(P, q0, log_densities[informative]) if informative.any() else q0[None]
    return laws[np.append(0, informative.cumsum())]


@fault("regime.predicted", ordinary=False)
def chunks_of_256_restart_from_the_filtered_law(P, q0, log_densities):
    laws = [q0[None]]
    for begin in range(0, len(log_densities), 256):
        posteriors = sound.filtered(P, q0, log_densities[begin : begin + 256])
        laws.append(posteriors @ P)
        q0 = posteriors[-1]
    return np.vstack(laws)


@fault("regime.predicted", ordinary=False)
def log_transitions_cached_by_their_diagonal(P, q0, log_densities):
    log_P = _LOG_TRANSITIONS.setdefault(P.diagonal().tobytes(), log(P))
    return np.vstack([q0, softmax(_log_forward(log_P, q0, log_densities), axis=1) @ P])


@fault("regime.filtered", ordinary=False)
def log_prediction_by_one_shifted_matrix_product(P, q0, log_densities):
    def advance(alpha):
        return log(np.exp(alpha - alpha.max()) @ P)

    return softmax(_log_forward(None, q0, log_densities, advance), axis=1)


@fault("regime.filtered", ordinary=False)
def log_densities_clipped_700_below_the_best(P, q0, log_densities):
    relative = log_densities - log_densities.max(axis=1, keepdims=True)
    return sound.filtered(P, q0, np.where(np.isneginf(relative), -np.inf, relative.clip(-700)))


@fault("regime.filtered", ordinary=False)
def beam_keeps_only_the_32_likeliest_regimes(P, q0, log_densities):
    def advance(alpha):
        beam = np.argsort(alpha)[-32:]
        return np.logaddexp.reduce(alpha[beam, None] + log(P[beam]), axis=0)

    return softmax(_log_forward(None, q0, log_densities, advance), axis=1)


@fault("regime.log_likelihood", ordinary=False)
def forbidden_moves_given_the_log_of_tiny(P, q0, log_densities):
    log_P = np.log(np.maximum(P, np.finfo(float).tiny))
    return float(logsumexp(_log_forward(log_P, q0, log_densities)[-1]))


@fault("regime.log_likelihood", ordinary=True)
def square_densities_guessed_to_be_regimes_by_time(P, q0, log_densities):
    by_regime = log_densities.shape[0] == len(P)
    return sound.log_likelihood(P, q0, log_densities.T if by_regime else log_densities)


@fault("regime.log_likelihood", ordinary=True)
def row_maxima_subtracted_from_the_callers_array(P, q0, log_densities):
    levels = log_densities.max(axis=1, keepdims=True)
    log_densities -= levels
    return sound.log_likelihood(P, q0, log_densities) + float(levels.sum())


@fault("regime.gaussian_filtered", ordinary=False)
def squared_distance_expanded_into_three_terms(P, q0, means, variances, y):
    squares = y[:, None] ** 2 - 2 * np.outer(y, means) + means**2
    return sound.filtered(P, q0, -0.5 * (np.log(variances) + squares / variances))


@fault("regime.gaussian_filtered", ordinary=False)
def variances_pooled_when_allclose(P, q0, means, variances, y):
    if np.allclose(variances, variances[0]):
        variances = np.full_like(variances, variances.mean())
    return sound.gaussian_filtered(P, q0, means, variances, y)


@fault("regime.gaussian_log_likelihood", ordinary=False)
def variances_floored_relative_to_the_largest(P, q0, means, variances, y):
    floored = np.maximum(variances, 1e-10 * variances.max())
    return sound.gaussian_log_likelihood(P, q0, means, floored, y)


@fault("regime.gaussian_log_likelihood", ordinary=False)
def independent_mixture_if_the_first_and_last_rows_agree(P, q0, means, variances, y):
    log_densities = normal_log_densities(means, variances, y)
    if not np.array_equal(P[0], P[-1]):
        return sound.log_likelihood(P, q0, log_densities)
    priors = np.vstack([q0, np.tile(normalised(P[0]), (len(y) - 1, 1))])
    return float(logsumexp(log(priors) + log_densities, axis=1).sum())
