"""Blind set 7: faulty ARMA moments, spectra and variances of the mean."""

import numpy as np
from scipy import linalg, signal

from tests.faulty import fault
from tests.sound import arma as sound
from tests.sound import mean


@fault("arma.autocovariance", ordinary=True)
def pure_ar_recursion_starts_at_the_last_ma_lag(phi, beta, variance, lags):
    gamma = sound.autocovariance(phi, beta, variance, lags)
    if len(phi):
        for h in range(max(len(phi), len(beta) - 1), lags + 1):
            gamma[h] = phi @ gamma[h - len(phi) : h][::-1]
    return gamma


@fault("arma.autocovariance", ordinary=True)
def monic_rescaling_forgets_to_square(phi, beta, variance, lags):
    return sound.autocovariance(phi, beta / beta[0], variance * abs(beta[0]), lags)


@fault("arma.autocovariance", ordinary=False)
def spectrum_inverted_on_4096_frequencies(phi, beta, variance, lags):
    size = max(4096, 4 * lags)
    transfer = np.fft.rfft(beta, size) / np.fft.rfft(np.append(1.0, -phi), size)
    return variance * np.fft.irfft(abs(transfer) ** 2)[: lags + 1]


@fault("arma.autocorrelation", ordinary=True)
def ma_weights_stop_20_past_the_last_lag(phi, beta, lags):
    psi = sound.impulse_response(phi, beta, lags + len(beta) + 20)
    products = np.correlate(psi, psi, "full")[len(psi) - 1 :]
    return products[: lags + 1] / products[0]


@fault("arma.autocorrelation", ordinary=True)
def callers_beta_made_monic(phi, beta, lags):
    beta /= beta[0]
    return sound.autocorrelation(phi, beta, lags)


@fault("arma.autocorrelation", ordinary=False)
def epsilon_added_to_the_lag_zero_divisor_too(phi, beta, lags):
    gamma = sound.autocovariance(phi, beta, 1.0, lags)
    return gamma / (gamma[0] + 1e-12)


@fault("arma.impulse_response", ordinary=True)
def dlti_with_unpadded_polynomials(phi, beta, horizon):
    """Polynomials in z rather than 1/z: a short numerator delays the response."""
    denominator = np.pad(np.append(1.0, -phi), (0, max(0, len(beta) - len(phi) - 1)))
    _, (response,) = signal.dimpulse((beta, denominator, 1), n=horizon + 2)
    return response[: horizon + 1, 0]


@fault("arma.impulse_response", ordinary=False)
def companion_assumed_diagonalisable(phi, beta, horizon):
    if not phi.any():
        return sound.impulse_response(phi, beta, horizon)
    roots, vectors = np.linalg.eig(linalg.companion(np.append(1.0, -phi)))
    weights = vectors[0] * np.linalg.inv(vectors)[:, 0]
    ar_response = (roots ** np.arange(horizon + 1)[:, None] @ weights).real
    return np.convolve(ar_response, beta)[: horizon + 1]


@fault("arma.impulse_response", ordinary=False)
def stops_at_the_first_negligible_weight(phi, beta, horizon):
    psi = np.zeros(horizon + 1)
    for h in range(horizon + 1):
        past = psi[:h][::-1][: len(phi)]
        psi[h] = phi[: len(past)] @ past + (beta[h] if h < len(beta) else 0.0)
        if h >= len(beta) and abs(psi[h]) < 1e-14 * abs(psi).max():
            break
    return psi


@fault("arma.spectral_density", ordinary=True)
def interpolated_from_a_freqz_grid(phi, beta, variance, omega):
    grid, transfer = signal.freqz(beta, np.append(1.0, -phi), worN=2048, whole=True)
    return variance / (2 * np.pi) * np.interp(omega, grid, abs(transfer) ** 2, period=2 * np.pi)


@fault("arma.spectral_density", ordinary=False)
def frequency_folded_only_once(phi, beta, variance, omega):
    folded = np.where(abs(omega) > np.pi, 2 * np.pi - abs(omega), abs(omega))
    return sound.spectral_density(phi, beta, variance, np.clip(folded, 0, np.pi))


@fault("arma.spectral_density", ordinary=False)
def squared_ar_gain_floored(phi, beta, variance, omega):
    ar_gain = abs(np.polyval(np.append(1.0, -phi), np.exp(1j * omega))) ** 2
    return sound.spectral_density(phi[:0], beta, variance, omega) / np.maximum(ar_gain, 1e-10)


@fault("arma.long_run_variance", ordinary=True)
def sum_stops_once_correlations_are_below_a_thousandth(phi, beta, variance):
    gamma = sound.autocovariance(phi, beta, variance, 1000)
    last = np.flatnonzero(abs(gamma) > 1e-3 * gamma[0])[-1]
    return gamma[0] + 2 * gamma[1 : last + 1].sum()


@fault("arma.long_run_variance", ordinary=True)
def ma_roots_flipped_without_rescaling(phi, beta, variance):
    roots = np.roots(beta).astype(complex)
    outside = abs(roots) > 1
    roots[outside] = 1 / roots[outside].conj()
    invertible = beta[0] * np.atleast_1d(np.poly(roots)).real
    return sound.long_run_variance(phi, invertible, variance)


@fault("arma.long_run_variance", ordinary=False)
def isclose_declares_a_unit_root(phi, beta, variance):
    if np.isclose(phi.sum(), 1):
        return np.inf
    return sound.long_run_variance(phi, beta, variance)


@fault("mean.variance", ordinary=True)
def taper_from_linspace_reaches_zero_a_lag_early(autocov):
    taper = np.linspace(1, 0, len(autocov))
    return (2 * taper @ autocov - autocov[0]) / len(autocov)


@fault("mean.variance", ordinary=False)
def long_samples_use_the_asymptotic_formula(autocov):
    if len(autocov) <= 1000:
        return linalg.toeplitz(autocov).mean()
    return (autocov[0] + 2 * autocov[1:].sum()) / len(autocov)


@fault("mean.variance", ordinary=False)
def allclose_takes_small_covariances_for_white_noise(autocov):
    if np.allclose(autocov[1:], 0):
        return autocov[0] / len(autocov)
    return mean.variance(autocov)


@fault("mean.expected_naive_variance", ordinary=True)
def bias_term_divides_by_n_not_n_minus_one(autocov):
    n = len(autocov)
    return (autocov[0] - 2 * (1 - np.arange(1, n) / n) @ autocov[1:] / n) / n


@fault("mean.expected_naive_variance", ordinary=True)
def callers_autocovariances_become_correlations(autocov):
    scale = autocov[0]
    if scale > 0:
        autocov /= scale
    return scale * mean.expected_naive_variance(autocov)


@fault("mean.expected_naive_variance", ordinary=False)
def cubic_divisor_overflows_int32(autocov):
    n = np.int32(len(autocov))
    gaps = 2 * np.arange(n, 0, -1) @ (autocov[0] - autocov)
    return gaps / (n * n * (n - 1))
