"""ARMA and sample-mean faults from the sixth blind set, each right on ordinary input."""

import numpy as np
from numpy.polynomial.polynomial import polyval
from scipy import linalg, signal

from tests.faulty import fault
from tests.sound import arma as sound
from tests.sound import mean as sound_mean
from tests.sound.numerics import ar_polynomial


def _lagged_products(coefficients):
    return np.correlate(coefficients, coefficients, "full")[len(coefficients) - 1 :]


@fault("arma.autocovariance", ordinary=False)
def cancels_roots_that_are_only_nearly_common(phi, beta, variance, lags):
    poles, zeros = list(np.roots(ar_polynomial(phi))), []
    for zero in np.roots(beta):
        gaps = abs(np.array(poles) - zero)
        if poles and gaps.min() < 1e-5:
            del poles[gaps.argmin()]
        else:
            zeros.append(zero)
    if len(poles) < len(phi):
        phi = -np.atleast_1d(np.poly(poles)).real[1:]
        beta = beta[0] * np.atleast_1d(np.poly(zeros)).real
    return sound.autocovariance(phi, beta, variance, lags)


@fault("arma.autocovariance", ordinary=False)
def extends_lags_by_powers_of_roots_assumed_distinct(phi, beta, variance, lags):
    phi = np.trim_zeros(phi, "b")
    p, start = len(phi), len(beta)
    if p == 0 or lags < start + p:
        return sound.autocovariance(phi, beta, variance, lags)
    head = sound.autocovariance(phi, beta, variance, start + p - 1)
    powers = np.vander(np.roots(ar_polynomial(phi)), lags + 1 - start, increasing=True).T
    weights = np.linalg.solve(powers[:p], head[start:])
    return np.append(head[:start], (powers @ weights).real)


@fault("arma.autocovariance", ordinary=False)
def inverts_an_aliased_spectrum_at_high_orders(phi, beta, variance, lags):
    if len(phi) <= 10:
        return sound.autocovariance(phi, beta, variance, lags)
    size = max(8192, 4 * (lags + len(beta) + len(phi)))
    gain = abs(np.fft.rfft(beta, size) / np.fft.rfft(ar_polynomial(phi), size)) ** 2
    return variance * np.fft.irfft(gain, size)[: lags + 1]


@fault("arma.autocovariance", ordinary=False)
def rebuilds_a_long_moving_average_from_its_flipped_roots(phi, beta, variance, lags):
    roots = np.roots(beta)
    outside = abs(roots) > 1
    if outside.any():
        scale = beta[0] * abs(roots[outside]).prod()
        roots[outside] = 1 / roots[outside].conj()
        beta = scale * np.poly(roots).real
    return sound.autocovariance(phi, beta, variance, lags)


@fault("arma.autocorrelation", ordinary=False)
def ends_the_recursion_at_three_negligible_lags_in_a_row(phi, beta, lags):
    result = sound.autocorrelation(phi, beta, lags)
    for h in range(len(beta), lags - 2):
        if abs(result[h : h + 3]).max() < 1e-14:
            result[h:] = 0
            break
    return result


@fault("arma.autocorrelation", ordinary=False)
def guards_the_division_by_adding_machine_epsilon(phi, beta, lags):
    covariances = sound.autocovariance(phi, beta, 1.0, lags)
    return covariances / (covariances[0] + np.finfo(float).eps)


@fault("arma.autocorrelation", ordinary=False)
def sizes_the_series_by_the_largest_real_part_of_a_root(phi, beta, lags):
    decay = abs(np.roots(ar_polynomial(phi)).real).max(initial=0.5)
    terms = int(min(2000 + 40 / (1 - decay), 1e6))
    if terms == 1e6:
        return sound.autocorrelation(phi, beta, lags)
    impulse = signal.unit_impulse(terms + len(beta) + lags)
    psi = signal.lfilter(beta / abs(beta).max(), ar_polynomial(phi), impulse)
    return signal.fftconvolve(psi, psi[::-1])[len(psi) - 1 :][: lags + 1] / (psi @ psi)


@fault("arma.impulse_response", ordinary=False)
def wraps_around_in_the_fft_used_for_long_horizons(phi, beta, horizon):
    if horizon < 512:
        return sound.impulse_response(phi, beta, horizon)
    size = 4 * (horizon + len(phi) + len(beta))
    transfer = np.fft.rfft(beta, size) / np.fft.rfft(ar_polynomial(phi), size)
    return np.fft.irfft(transfer, size)[: horizon + 1]


@fault("arma.impulse_response", ordinary=False)
def strips_a_tiny_leading_coefficient_and_so_loses_the_delay(phi, beta, horizon):
    first = np.argmax(abs(beta) > 1e-14 * abs(beta).max())  # as filter normalisation does
    return sound.impulse_response(phi, beta[first:], horizon)


@fault("arma.impulse_response", ordinary=False)
def flushes_responses_below_single_precision_range(phi, beta, horizon):
    response = sound.impulse_response(phi, beta, horizon)
    return np.where(abs(response) < np.finfo(np.float32).tiny, 0.0, response)


@fault("arma.spectral_density", ordinary=False)
def sums_a_cosine_series_that_cancels_at_the_peak(phi, beta, variance, omega):
    def power(coefficients):
        products = _lagged_products(coefficients)
        return 2 * np.cos(np.outer(omega, np.arange(len(products)))) @ products - products[0]

    return variance / (2 * np.pi) * power(beta) / power(ar_polynomial(phi))


@fault("arma.spectral_density", ordinary=False)
def crops_the_coefficients_to_the_fft_on_a_fourier_grid(phi, beta, variance, omega):
    n = len(omega)
    if n < 2 or not np.allclose(omega, 2 * np.pi * np.arange(n) / n, rtol=0, atol=1e-13):
        return sound.spectral_density(phi, beta, variance, omega)
    transfer = np.fft.fft(beta, n) / np.fft.fft(ar_polynomial(phi), n)
    return variance / (2 * np.pi) * abs(transfer) ** 2


@fault("arma.spectral_density", ordinary=False)
def folds_far_frequencies_in_the_callers_array(phi, beta, variance, omega):
    far = abs(omega) > 100  # reduced first, to keep the trigonometry accurate
    omega[far] %= 2 * np.pi
    return sound.spectral_density(phi, beta, variance, omega)


@fault("arma.long_run_variance", ordinary=False)
def reports_infinity_when_the_coefficients_sum_close_to_one(phi, beta, variance):
    if np.isclose(phi.sum(), 1):
        return np.inf
    return sound.long_run_variance(phi, beta, variance)


@fault("arma.long_run_variance", ordinary=False)
def overflows_in_making_the_moving_average_monic(phi, beta, variance):
    gain = polyval(1.0, beta / beta[0]) / (1 - phi.sum())
    return variance * beta[0] ** 2 * gain**2


@fault("mean.variance", ordinary=False)
def squares_the_sample_size_in_32_bits(autocov):
    n = np.int32(len(autocov))
    return (n * autocov[0] + 2 * np.arange(n - 1, 0, -1) @ autocov[1:]) / (n * n)


@fault("mean.variance", ordinary=False)
def takes_a_geometric_start_for_a_first_order_autoregression(autocov):
    if len(autocov) > 4 and autocov[0] > 0:
        geometric = autocov[0] * (autocov[1] / autocov[0]) ** np.arange(len(autocov))
        if np.allclose(autocov[:4], geometric[:4], rtol=1e-12, atol=0):
            autocov = geometric
    return sound_mean.variance(autocov)


@fault("mean.expected_naive_variance", ordinary=False)
def rejects_a_singular_covariance_in_validating_it(autocov):
    linalg.cholesky(linalg.toeplitz(autocov[:256]))
    return sound_mean.expected_naive_variance(autocov)
