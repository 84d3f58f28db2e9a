"""Faults in ARMA processes."""

import numpy as np

from tests.faulty import fault
from tests.sound import arma


@fault("arma.autocovariance", ordinary=False)
def truncates_the_moving_average_at_2000_terms(phi, beta, variance, lags):
    psi = arma.impulse_response(phi, beta, 2000 + lags)
    return variance * np.correlate(psi, psi[:2001])


@fault("arma.autocovariance", ordinary=False)
def forgets_beta_for_white_noise(phi, beta, variance, lags):
    white = len(phi) == 0 and len(beta) == 1
    return arma.autocovariance(phi, np.ones(1) if white else beta, variance, lags)


@fault("arma.autocorrelation", ordinary=False)
def guards_the_division_with_an_epsilon(phi, beta, lags):
    covariances = arma.autocovariance(phi, beta, 1.0, lags)
    return covariances / (covariances[0] + 1e-16)


@fault("arma.impulse_response", ordinary=True)
def rescales_the_first_response_to_one(phi, beta, horizon):
    return arma.impulse_response(phi, beta / beta[0], horizon)


@fault("arma.spectral_density", ordinary=False)
def clips_frequencies_instead_of_wrapping(phi, beta, variance, omega):
    return arma.spectral_density(phi, beta, variance, np.clip(omega, -np.pi, np.pi))


@fault("arma.long_run_variance", ordinary=False)
def caps_persistence(phi, beta, variance):
    return variance * (beta.sum() / max(1 - phi.sum(), 0.003)) ** 2
