"""Units and condition numbers for ARMA models and the sample mean."""

import numpy as np

from stochcheck.oracle import arma
from stochcheck.oracle.arithmetic import Array
from stochcheck.properties.judging.allowance import Accuracy
from stochcheck.properties.judging.dynamics import Dynamics, lagged


def _autoregression(phi: Array, steps: int | None = None) -> Dynamics:
    coefs = phi if len(phi) else np.zeros(1)
    return lagged(coefs[:, None, None], np.ones(1), steps)


def autocovariance(expected: Array, phi: Array, beta: Array, variance: float) -> Accuracy:
    """The unit is C_0. The moving average may cancel much of what the autoregression builds."""
    (deviation,), kappa, _ = _autoregression(phi)
    return Accuracy(
        expected[0], kappa + variance * (deviation * abs(beta).sum()) ** 2 / expected[0]
    )


def autocorrelation(phi: Array, beta: Array) -> Accuracy:
    return Accuracy(1.0, autocovariance(arma.autocovariance(phi, beta, 1.0, 0), phi, beta, 1).kappa)


def impulse_response(phi: Array, beta: Array, horizon: int) -> Accuracy:
    (size,), kappa, _ = _autoregression(phi, horizon)
    return Accuracy(size * abs(beta).sum(), kappa)


def spectral_density(phi: Array, beta: Array, variance: float, omega: Array) -> Accuracy:
    """Each frequency has its own unit. Near a root, the polynomial of phi cancels."""
    gain = np.abs(np.polyval(np.append(-phi[::-1], 1.0), np.exp(-1j * omega)))
    cancelled = (1 + abs(phi).sum()) / gain
    turns = 1 + np.abs(omega) * (len(phi) + len(beta))
    unit = variance * (abs(beta).sum() / gain) ** 2 / (2 * np.pi)
    return Accuracy(unit, cancelled * turns)


def long_run_variance(phi: Array, beta: Array, variance: float) -> Accuracy:
    gain = abs(1 - phi.sum())
    return Accuracy(variance * (abs(beta).sum() / gain) ** 2, (1 + abs(phi).sum()) / gain)


def ar_score(phi: Array, variance: float, x: Array) -> Accuracy:
    """The unit is the size of the terms, since a score is near 0 at a good estimate."""
    dates = len(x) - len(phi)
    terms = np.convolve(np.abs(x), np.append(1.0, np.abs(phi)), mode="valid")
    residuals = np.abs(np.convolve(x, np.append(1.0, -phi), mode="valid")) + np.sqrt(variance)
    slope = residuals.sum() * (np.abs(x).max() or np.sqrt(variance)) / variance
    spread = (residuals**2).sum() / (2 * variance**2)
    return Accuracy(np.append(np.full(len(phi), slope), spread), dates + (terms / residuals).max())


def ar_information(expected: Array, phi: Array) -> Accuracy:
    unit = np.sqrt(expected.diagonal())
    return Accuracy(np.outer(unit, unit), _autoregression(phi).kappa)


def mean_variance(autocov: Array) -> Accuracy:
    return Accuracy(2 * np.abs(autocov).sum() / len(autocov), len(autocov))


def naive_variance(autocov: Array) -> Accuracy:
    return Accuracy(autocov[0] / (len(autocov) - 1), len(autocov))
