"""The hidden-chain filter, wholly in logarithms, so that an unlikely regime can return."""

import math

import numpy as np

from tests.sound.numerics import log, normal_log_densities, normalised


def _filter(P, q0, log_densities):
    """The filtered laws, and the log likelihood."""
    log_P, prior = log(P), log(q0)
    posteriors, terms = np.empty_like(log_densities), []
    for t, row in enumerate(log_densities):
        level = row[np.argmax(prior + row)]  # taken out first, or it would swamp the prior
        joint = prior + (row - level)
        evidence = np.logaddexp.reduce(joint)
        posteriors[t] = joint - evidence
        prior = np.logaddexp.reduce(posteriors[t, :, None] + log_P, axis=0)
        terms += [level, evidence]
    return normalised(np.exp(posteriors)), math.fsum(terms)


def filtered(P, q0, log_densities):
    return _filter(P, q0, log_densities)[0]


def predicted(P, q0, log_densities):
    return np.vstack([q0, filtered(P, q0, log_densities) @ P])


def log_likelihood(P, q0, log_densities):
    return _filter(P, q0, log_densities)[1]


def gaussian_filtered(P, q0, means, variances, y):
    return filtered(P, q0, normal_log_densities(means, variances, y))


def gaussian_log_likelihood(P, q0, means, variances, y):
    return log_likelihood(P, q0, normal_log_densities(means, variances, y))
