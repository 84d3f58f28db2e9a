"""Faults in ARMA processes and sample means, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import arma, mean
from tests.sound.numerics import ar_polynomial


@fault("arma.autocovariance", ordinary=False)
def reflects_roots_without_rescaling_the_variance(phi, beta, variance, lags):
    roots = np.roots(beta)
    outside = abs(roots) > 1
    if outside.any():
        roots[outside] = 1 / roots[outside].conj()
        beta = beta[0] * np.poly(roots).real
    return arma.autocovariance(phi, beta, variance, lags)


@fault("arma.autocorrelation", ordinary=False)
def wraps_around_a_grid_of_4096_frequencies(phi, beta, lags):
    spectrum = arma.spectral_density(phi, beta, 1.0, np.arange(4096) * np.pi / 2048)
    covariances = np.fft.ifft(spectrum).real
    return covariances[np.arange(lags + 1) % 4096] / covariances[0]


@fault("arma.impulse_response", ordinary=False)
def cancels_roots_that_are_merely_close(phi, beta, horizon):
    poles, zeros = np.roots(ar_polynomial(phi)), np.roots(beta)
    close = np.argwhere(abs(poles[:, None] - zeros) < 1e-3)
    for i, j in close:
        if poles[i].imag == zeros[j].imag == 0:
            phi = -np.atleast_1d(np.poly(np.delete(poles, i))).real[1:]
            beta = beta[0] * np.atleast_1d(np.poly(np.delete(zeros, j))).real
            break
    return arma.impulse_response(phi, beta, horizon)


@fault("arma.spectral_density", ordinary=False)
def adds_an_epsilon_to_the_denominator(phi, beta, variance, omega):
    gain = abs(np.polyval(ar_polynomial(phi), np.exp(1j * omega))) ** 2
    return arma.spectral_density(phi[:0], beta, variance, omega) / (gain + 1e-12)


@fault("arma.spectral_density", ordinary=False)
def wraps_negative_frequencies_in_place(phi, beta, variance, omega):
    omega[omega < 0] += 2 * np.pi
    return arma.spectral_density(phi, beta, variance, omega)


@fault("arma.long_run_variance", ordinary=False)
def fixed_buffer_drops_terms_past_lag_12(phi, beta, variance):
    return arma.long_run_variance(phi, beta[:13], variance)


@fault("mean.variance", ordinary=False)
def stops_at_the_first_zero_autocovariance(autocov):
    return mean.variance(autocov * np.logical_and.accumulate(autocov != 0))


@fault("mean.expected_naive_variance", ordinary=False)
def cube_of_the_length_overflows_int32(autocov):
    n = len(autocov)
    divisor = n**2 * (n - 1)
    return mean.expected_naive_variance(autocov) * divisor / np.int64(divisor).astype(np.int32)
