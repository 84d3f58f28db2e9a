"""Blind set 5: faulty ARMA moments, spectra and variances of the mean."""

import numpy as np
from numpy.polynomial.polynomial import polyval
from scipy import linalg, signal

from tests.faulty import fault
from tests.sound import arma as sound
from tests.sound import mean as sound_mean
from tests.sound.numerics import ar_polynomial


@fault("arma.autocovariance", ordinary=False)
def psi_sum_ends_at_the_first_run_of_negligible_weights(phi, beta, variance, lags):
    psi = signal.lfilter(beta, ar_polynomial(phi), signal.unit_impulse(200_000 + lags))
    quiet = np.convolve(abs(psi) < 1e-17 * abs(beta[0]), np.ones(5), "valid") == 5
    if quiet.any():
        psi = psi[: quiet.argmax()]
    padded = np.pad(psi, (0, lags))
    return variance * np.correlate(padded, psi, "valid")


@fault("arma.autocovariance", ordinary=False)
def close_ar_and_ma_roots_are_cancelled(phi, beta, variance, lags):
    poles, zeros = list(np.roots(ar_polynomial(phi))), []
    for zero in np.roots(beta):
        gaps = abs(np.array(poles) - zero)
        if poles and gaps.min() < 1e-3:
            poles.pop(gaps.argmin())
        else:
            zeros.append(zero)
    if len(poles) < len(phi):
        phi = -np.atleast_1d(np.poly(poles)).real[1:]
        beta = beta[0] * np.atleast_1d(np.poly(zeros)).real
    return sound.autocovariance(phi, beta, variance, lags)


@fault("arma.autocovariance", ordinary=True)
def ar_recursion_takes_over_one_lag_early(phi, beta, variance, lags):
    covariances = sound.autocovariance(phi, beta, variance, lags)
    if len(phi):
        for h in range(max(len(phi) + 1, len(beta) - 1), lags + 1):
            covariances[h] = phi @ covariances[h - len(phi) : h][::-1]
    return covariances


@fault("arma.autocovariance", ordinary=True)
def pure_ma_short_cut_returns_too_few_lags(phi, beta, variance, lags):
    if not phi.any():
        return variance * np.correlate(beta, beta, "full")[len(beta) - 1 :][: lags + 1]
    return sound.autocovariance(phi, beta, variance, lags)


@fault("arma.autocorrelation", ordinary=False)
def epsilon_added_to_the_lag_zero_divisor(phi, beta, lags):
    covariances = sound.autocovariance(phi, beta, 1.0, lags)
    return np.append(1.0, covariances[1:] / (covariances[0] + np.finfo(float).eps))


@fault("arma.autocorrelation", ordinary=False)
def long_correlograms_switch_to_an_aliased_fft(phi, beta, lags):
    if lags <= 128:
        return sound.autocorrelation(phi, beta, lags)
    size = 4 * max(lags, len(phi) + 1, len(beta))
    gain = np.fft.rfft(beta / abs(beta).max(), size) / np.fft.rfft(ar_polynomial(phi), size)
    covariances = np.fft.irfft(abs(gain) ** 2)
    return covariances[: lags + 1] / covariances[0]


@fault("arma.autocorrelation", ordinary=True)
def beta_cropped_to_the_output_length(phi, beta, lags):
    return sound.autocorrelation(phi, beta[: max(lags, len(phi)) + 1], lags)


@fault("arma.impulse_response", ordinary=False)
def partial_fractions_merge_nearby_poles(phi, beta, horizon):
    if not phi.any() or len(beta) > len(np.trim_zeros(phi, "b")):
        return sound.impulse_response(phi, beta, horizon)
    residues, poles, _ = signal.residuez(beta, ar_polynomial(phi))
    dates, response = np.arange(horizon + 1), np.zeros(horizon + 1)
    order, weights = 0, np.ones(horizon + 1)
    for i, (residue, pole) in enumerate(zip(residues, poles, strict=True)):
        order = order + 1 if i and pole == poles[i - 1] else 0
        weights = weights * (dates + order) / order if order else np.ones(horizon + 1)
        response += (residue * weights * pole**dates).real
    return response


@fault("arma.impulse_response", ordinary=False)
def tiny_ma_coefficients_trimmed_as_in_a_transfer_function(phi, beta, horizon):
    leading = np.argmax(abs(beta) > 1e-14)
    return sound.impulse_response(phi, beta[leading:], horizon)


@fault("arma.impulse_response", ordinary=True)
def negative_leading_coefficient_normalised_away(phi, beta, horizon):
    return abs(beta[0]) * sound.impulse_response(phi, beta / beta[0], horizon)


@fault("arma.spectral_density", ordinary=False)
def ar_gain_as_a_cosine_series_cancels_at_the_peak(phi, beta, variance, omega):
    polynomial = ar_polynomial(phi)
    products = np.correlate(polynomial, polynomial, "full")
    gain = np.cos(np.outer(omega, np.arange(-len(phi), len(phi) + 1))) @ products
    return variance / (2 * np.pi) * abs(polyval(np.exp(-1j * omega), beta)) ** 2 / gain


@fault("arma.spectral_density", ordinary=False)
def even_grid_from_zero_to_pi_uses_an_fft_that_crops(phi, beta, variance, omega):
    if len(omega) < 2 or not np.array_equal(omega, np.linspace(0, np.pi, len(omega))):
        return sound.spectral_density(phi, beta, variance, omega)
    size = 2 * (len(omega) - 1)
    transfer = np.fft.rfft(beta, size) / np.fft.rfft(ar_polynomial(phi), size)
    return variance / (2 * np.pi) * abs(transfer) ** 2


@fault("arma.spectral_density", ordinary=False)
def frequencies_reflected_once_then_clipped(phi, beta, variance, omega):
    folded = np.minimum(abs(omega), 2 * np.pi - abs(omega))
    return sound.spectral_density(phi, beta, variance, np.clip(folded, 0, np.pi))


@fault("arma.long_run_variance", ordinary=False)
def ar_sum_capped_just_below_one(phi, beta, variance):
    return variance * (beta.sum() / (1 - min(phi.sum(), 0.9999))) ** 2


@fault("arma.long_run_variance", ordinary=True)
def invertible_form_keeps_the_old_shock_scale(phi, beta, variance):
    roots = np.roots(beta).astype(complex)
    outside = abs(roots) > 1
    roots[outside] = 1 / roots[outside].conj()
    return sound.long_run_variance(phi, beta[0] * np.atleast_1d(np.poly(roots)).real, variance)


@fault("mean.variance", ordinary=False)
def lags_beyond_a_thousand_left_out(autocov):
    n, kept = len(autocov), autocov[:1001]
    return (2 * (1 - np.arange(len(kept)) / n) @ kept - autocov[0]) / n


@fault("mean.variance", ordinary=True)
def effective_sample_size_capped_at_n(autocov):
    return max(sound_mean.variance(autocov), autocov[0] / len(autocov))


@fault("mean.expected_naive_variance", ordinary=False)
def pair_count_overflows_int32(autocov):
    n = np.int32(len(autocov))
    gaps = 2 * np.arange(n - 1, 0, -1) @ (autocov[0] - autocov[1:])
    return gaps / (n * n * (n - 1))


@fault("mean.expected_naive_variance", ordinary=True)
def covariance_matrix_built_as_a_circulant(autocov):
    return (autocov[0] - linalg.circulant(autocov).mean()) / (len(autocov) - 1)
