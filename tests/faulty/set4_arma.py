"""Faults in the arma operations, written without sight of the checks or of other faults."""

import numpy as np

from tests.faulty import fault
from tests.sound import arma


@fault("arma.autocovariance", ordinary=False)
def inverse_fft_on_4096_frequencies_aliases(phi, beta, variance, lags):
    n = max(4096, 4 * lags)
    spectrum = arma.spectral_density(phi, beta, variance, 2 * np.pi * np.arange(n) / n)
    return 2 * np.pi * np.fft.ifft(spectrum).real[: lags + 1]


@fault("arma.autocovariance", ordinary=True)
def yule_walker_recursion_starts_at_the_last_ma_lag(phi, beta, variance, lags):
    c, p = arma.autocovariance(phi, beta, variance, lags), len(phi)
    for h in range(max(p + 1, len(beta) - 1), lags + 1 if p else 0):
        c[h] = phi @ c[h - p : h][::-1]
    return c


@fault("arma.autocorrelation", ordinary=True)
def ma_terms_beyond_the_requested_lags_dropped(phi, beta, lags):
    return arma.autocorrelation(phi, beta[: lags + 1], lags)


@fault("arma.impulse_response", ordinary=True)
def rescaled_by_the_modulus_of_beta0(phi, beta, horizon):
    return abs(beta[0]) * arma.impulse_response(phi, beta / beta[0], horizon)


@fault("arma.spectral_density", ordinary=False)
def ar_gain_floored_at_1e_8(phi, beta, variance, omega):
    gain = abs(np.polyval(np.append(1, -phi)[::-1], np.exp(-1j * omega))) ** 2
    return arma.spectral_density(phi[:0], beta, variance, omega) / np.maximum(gain, 1e-8)


@fault("arma.spectral_density", ordinary=False)
def frequencies_folded_only_once_into_the_nyquist_band(phi, beta, variance, omega):
    folded = np.where(abs(omega) > np.pi, 2 * np.pi - abs(omega), abs(omega))
    return arma.spectral_density(phi, beta, variance, folded.clip(0, np.pi))


@fault("arma.long_run_variance", ordinary=True)
def ma_roots_flipped_without_rescaling_the_variance(phi, beta, variance):
    roots = np.roots(beta)
    return arma.long_run_variance(phi, beta, variance) / np.prod(np.maximum(abs(roots), 1)) ** 2
