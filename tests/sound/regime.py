"""The hidden-chain filter, wholly in logarithms, so that an unlikely regime can return."""

import math

import numpy as np

from tests.sound.chain import stationary_distribution
from tests.sound.numerics import dated, log, normal_log_densities, normalised


def _log_filter(P, q0, log_densities):
    """The logarithms of the filtered laws, and the log likelihood."""
    log_P, prior = dated(log(P), log_densities), log(q0)
    posteriors, terms = np.empty_like(log_densities), []
    for t, row in enumerate(log_densities):
        level = row[np.argmax(prior + row)]  # taken out first, or it would swamp the prior
        joint = prior + (row - level)
        evidence = np.logaddexp.reduce(joint)
        posteriors[t] = joint - evidence
        prior = np.logaddexp.reduce(posteriors[t, :, None] + log_P[t], axis=0)
        terms += [level, evidence]
    return posteriors, math.fsum(terms)


def filtered(P, q0, log_densities):
    return normalised(np.exp(_log_filter(P, q0, log_densities)[0]))


def predicted(P, q0, log_densities):
    return np.vstack([q0, (filtered(P, q0, log_densities)[:, None] @ P)[:, 0]])


def log_likelihood(P, q0, log_densities):
    return _log_filter(P, q0, log_densities)[1]


def gaussian_filtered(P, q0, means, variances, y):
    return filtered(P, q0, normal_log_densities(means, variances, y))


def gaussian_log_likelihood(P, q0, means, variances, y):
    return log_likelihood(P, q0, normal_log_densities(means, variances, y))


def _hindsight(P, q0, log_densities):
    """The smoothed laws and pairs, from the law of each regime given the next one."""
    posteriors, _ = _log_filter(P, q0, log_densities)
    joint = (posteriors[:, :, None] + log(P))[:-1]
    largest = joint.max(axis=1, keepdims=True)
    pairs = np.exp(joint - np.where(np.isfinite(largest), largest, 0))
    pairs /= np.maximum(pairs.sum(axis=1, keepdims=True), 1)
    laws = normalised(np.exp(posteriors))
    for t in reversed(range(len(pairs))):
        pairs[t] *= laws[t + 1]
        laws[t] = pairs[t].sum(axis=1)
    return laws, pairs


def smoothed(P, q0, log_densities):
    return _hindsight(P, q0, log_densities)[0]


def smoothed_pairs(P, q0, log_densities):
    return _hindsight(P, q0, log_densities)[1]


def viterbi(P, q0, log_densities):
    """The best continuations are found first, and ties go to the highest state."""
    log_P = dated(log(P), log_densities)
    ahead = log_densities - log_densities.max(axis=1, keepdims=True)
    for t in reversed(range(len(ahead) - 1)):
        ahead[t] += (log_P[t] + ahead[t + 1]).max(axis=1)
    path, entering = [], log(q0)
    for row, moves in zip(ahead, log_P, strict=True):
        path.append(len(q0) - 1 - np.argmax((entering + row)[::-1]))
        entering = moves[path[-1]]
    return path


def switching_ar_log_likelihood(P, means, variances, phi, y):
    """The filter's law has one axis for each regime that the next observation depends on."""
    log_P, law, terms = log(P), log(stationary_distribution(P)), []
    for _ in phi[1:]:
        law = law[..., None] + log_P
    for t in range(len(phi), len(y)):
        noise = np.zeros(())
        for weight, value in zip([*-phi[::-1], 1], y[t - len(phi) : t + 1], strict=True):
            noise = noise[..., None] + weight * (value - means)
        joint = law[..., None] + log_P - (np.log(2 * np.pi * variances) + noise**2 / variances) / 2
        terms.append(np.logaddexp.reduce(joint.ravel()))
        law = np.logaddexp.reduce(joint - terms[-1], axis=0)
    return math.fsum(terms)
