"""Faults in ARMA processes and sample means, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import arma, mean

_correlations = {}


@fault("arma.autocovariance", ordinary=True)
def recurs_from_lag_p_though_the_moving_average_is_longer(phi, beta, variance, lags):
    covariances, p = arma.autocovariance(phi, beta, variance, lags), len(phi)
    for h in range(p + 1, lags + 1) if p else ():
        covariances[h] = phi[::-1] @ covariances[h - p : h]
    return covariances


@fault("arma.autocorrelation", ordinary=False)
def cache_key_has_the_ma_order_but_not_its_coefficients(phi, beta, lags):
    key = (phi.tobytes(), len(beta), lags)
    return _correlations.setdefault(key, arma.autocorrelation(phi, beta, lags)).copy()


@fault("arma.impulse_response", ordinary=False)
def pads_with_zeros_once_a_response_is_negligible(phi, beta, horizon):
    """Past the MA order, one small response is taken for the end, though a cycle may go on."""
    psi = arma.impulse_response(phi, beta, horizon)
    small = (abs(psi) < 1e-14 * abs(psi).max()) & (np.arange(len(psi)) >= max(len(beta), len(phi)))
    return np.where(np.logical_or.accumulate(small), 0, psi)


@fault("arma.spectral_density", ordinary=False)
def expands_the_denominator_in_cosines_and_cancels(phi, beta, variance, omega):
    a = np.append(1.0, -phi)
    lags = np.arange(-len(phi), len(phi) + 1)
    gain = np.cos(np.outer(omega, lags)) @ np.correlate(a, a, "full")
    with np.errstate(all="ignore"):
        return arma.spectral_density(phi[:0], beta, variance, omega) / gain


@fault("arma.long_run_variance", ordinary=True)
def keeps_only_the_cross_terms_of_adjacent_lags(phi, beta, variance):
    return arma.long_run_variance(phi, np.ones(1), variance) * (
        beta @ beta + 2 * beta[1:] @ beta[:-1]
    )


@fault("mean.variance", ordinary=False)
def drops_the_triangular_weights_past_500_values(autocov):
    n = len(autocov)
    return mean.variance(autocov) if n <= 500 else (2 * autocov.sum() - autocov[0]) / n


@fault("mean.expected_naive_variance", ordinary=False)
def caps_the_effective_sample_size_at_n(autocov):
    return min(mean.expected_naive_variance(autocov), autocov[0] / len(autocov))
