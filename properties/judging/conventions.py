"""Other conventions that right code may follow. They are only ever suggested, never applied."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from typing import Any

import numpy as np

from stochcheck.oracle import arma, regime
from stochcheck.oracle.arithmetic import Array
from stochcheck.properties.judging.outcome import Arguments

Change = Callable[..., Any]


@dataclass(frozen=True)
class Convention:
    """How code that follows it differs from the oracle.

    `means` maps an argument to what such code takes it for. `wants` maps one to what such code
    must be given. `returns` maps the oracle's result to what such code returns, and `undo` maps
    what it returns to the oracle's. Each is also given all the arguments.
    """

    hint: str
    operations: str = "*"  # patterns, separated by spaces
    argument: str | None = None
    means: Change | None = None
    wants: Change | None = None
    returns: Change | None = None
    undo: Change | None = None

    def applies(self, operation: str, arguments: Arguments) -> bool:
        """Whether it could concern this operation."""
        named = any(fnmatch(operation, pattern) for pattern in self.operations.split())
        return named and (self.argument is None or self.argument in arguments)


def _transposed(M: Array) -> Array:
    return np.swapaxes(M, -1, -2)


def _correlations(covariances: Array) -> Array:
    if covariances.ndim == 1:
        return covariances / covariances[0]
    deviations = np.sqrt(covariances[0].diagonal())
    return covariances / np.outer(deviations, deviations)


def _log_densities(a: Arguments) -> Array:
    if "log_densities" in a:
        return a["log_densities"]
    return regime.gaussian_log_densities(a["means"], a["variances"], a["y"])


def _smoothed(filtered: Array, P: Array) -> Array:
    laws = filtered.copy()
    for t in range(len(laws) - 2, -1, -1):
        laws[t] *= P @ np.nan_to_num(laws[t + 1] / (filtered[t] @ P))
    return laws


def _ar_log_likelihood(a: Arguments) -> float:
    residuals = np.convolve(a["x"], np.append(1, -a["phi"]), mode="valid")
    return -(np.log(2 * np.pi * a["variance"]) + residuals**2 / a["variance"]).sum() / 2


def _sample(a: Arguments) -> Array:
    return next(a[name] for name in ("dy", "y", "log_densities", "path") if name in a)


def _on(argument: str, hint: str, operations: str = "*", **change: Change) -> Convention:
    return Convention(hint, operations, argument, **change)


_TIMED = "*.autoco* *.impulse_response *.path regime.predicted"
_LIKELIHOODS = "*log_likelihood chain.path_log_probability"
_FILTERED = "regime.*filtered"
_SPECTRUM = "arma.spectral_density"

# `wants` calls the implementation on changed input, so `means` is used wherever it can be.
CONVENTIONS = (
    _on("A", "A is transposed: it computes with A' where A is meant",
        wants=lambda A, a: A.T),
    _on("coefs", "each lag matrix is transposed", means=lambda c, a: _transposed(c)),
    _on("coefs", "the lag matrices are in reverse order", means=lambda c, a: c[::-1]),
    _on("coefs", "the AR coefficients have the opposite sign", means=lambda c, a: -c),
    _on("Q", "it takes a loading B where the covariance Q = BB' is meant",
        means=lambda Q, a: Q @ Q.T),
    _on("B", "shocks are orthogonalised: it uses the Cholesky factor of BB' in place of B",
        "var.impulse_response", means=lambda B, a: np.linalg.cholesky(B @ B.T)),
    _on("B", "it gives responses to unit innovations, and leaves B out", "var.impulse_response",
        means=lambda B, a: np.eye(len(B))),
    _on("nu", "it leaves the drift nu out", "likelihood.* additive.*", means=lambda nu, a: 0 * nu),
    _on("variance", "it takes a standard deviation where a variance is meant",
        means=lambda v, a: v**2),
    _on("variance", "it assumes shocks of variance 1", means=lambda v, a: 1.0),
    _on("variances", "it takes standard deviations where variances are meant",
        means=lambda v, a: v**2),
    _on("beta", "it fixes beta[0] = 1", means=lambda b, a: np.append(1.0, b[1:])),
    _on("beta", "it divides beta by beta[0]", means=lambda b, a: b / b[0]),
    _on("beta", "it puts a 1 before beta: its MA coefficients start at lag 1",
        means=lambda b, a: np.append(1.0, b)),
    _on("q0", "its start is the law one transition before the first observation", "regime.*",
        means=lambda q0, a: q0 @ a["P"]),
    _on("q0", "its start is the law two transitions before the first observation", "regime.*",
        means=lambda q0, a: q0 @ a["P"] @ a["P"]),
    _on("omega", "frequencies are in cycles, not radians", means=lambda w, a: 2 * np.pi * w),
    _on("j", "the horizon is off by one: it takes one step more", means=lambda j, a: j + 1),
    _on("j", "the horizon is off by one: it takes one step fewer", means=lambda j, a: j - 1),
    _on("t", "the date is off by one: it takes one step more", means=lambda t, a: t + 1),
    _on("t", "the date is off by one: it takes one step fewer", means=lambda t, a: t - 1),
    Convention("lags are off by one: it returns h rows where h + 1 are meant", _TIMED,
               returns=lambda x, a: x[:-1]),
    Convention("lags are off by one: it leaves out row 0", _TIMED, returns=lambda x, a: x[1:]),
    Convention("it returns correlations, not covariances", "*.autocovariance",
               returns=lambda x, a: _correlations(x)),
    Convention("it returns covariances, not correlations", "arma.autocorrelation",
               returns=lambda x, a: x * arma.autocovariance(a["phi"], a["beta"], 1.0, 0)),
    Convention("row h is transposed: it is Cov(X[t], X[t+h])", "var.autocovariance",
               returns=lambda x, a: _transposed(x)),
    Convention("the result is transposed: its first axis comes last",
               undo=lambda x, a: np.moveaxis(x, -1, 0)),
    _on("steps", "the length is off by one: it returns h rows where h + 1 are meant",
        wants=lambda steps, a: steps + 1),
    Convention("it leaves the start out of the path", "*.simulate",
               undo=lambda x, a: np.concatenate([[a.get("x0", a.get("start"))], x])),
    _on("start", "states are counted from 1", wants=lambda i, a: i + 1, undo=lambda x, a: x - 1),
    Convention("it returns the response of the increment, not of the level",
               "additive.impulse_response", returns=lambda x, a: np.diff(x, axis=0, prepend=0)),
    Convention("it leaves out the factor 1/2π", _SPECTRUM, returns=lambda x, a: 2 * np.pi * x),
    Convention("it divides by the square root of 2π, not by 2π", _SPECTRUM,
               returns=lambda x, a: np.sqrt(2 * np.pi) * x),
    Convention("it is the one-sided spectrum, twice as large", _SPECTRUM,
               returns=lambda x, a: 2 * x),
    Convention("it is divided by 2π, as a spectral density at 0 is", "*.long_run_*variance",
               returns=lambda x, a: x / (2 * np.pi)),
    Convention("it returns a standard deviation, not a variance", "*_variance mean.variance",
               returns=lambda x, a: np.sqrt(x)),
    Convention("it returns an asymptotic variance: the inverse of the information",
               "likelihood.efficient_information", returns=lambda x, a: 1 / x),
    Convention("the sign is reversed", f"{_LIKELIHOODS} *.ar_score *.chain_kl_rate *.poisson*",
               returns=lambda x, a: -x),
    Convention("it is the mean per observation, not the total", _LIKELIHOODS,
               returns=lambda x, a: x / len(_sample(a))),
    Convention("it leaves out the constant in 2π", "*gaussian_log* likelihood.log_likelihood",
               returns=lambda x, a: x + _sample(a).size * np.log(2 * np.pi) / 2),
    Convention("logarithms are to base 2", f"{_LIKELIHOODS} *.chain_kl_rate",
               returns=lambda x, a: x / np.log(2)),
    Convention("its `score` is the log likelihood, where the gradient is meant", "*.ar_score",
               returns=lambda x, a: _ar_log_likelihood(a)),
    Convention("it differentiates by the standard deviation, not the variance", "*.ar_score",
               returns=lambda x, a: np.append(x[:-1], x[-1] * 2 * np.sqrt(a["variance"]))),
    Convention("filter timing: it returns predicted laws, before each observation", _FILTERED,
               returns=lambda x, a: regime.predicted(a["P"], a["q0"], _log_densities(a))[:-1]),
    Convention("filter timing: it returns predicted laws, for the next date", _FILTERED,
               returns=lambda x, a: x @ a["P"]),
    Convention("filter timing: it returns smoothed laws, given the whole sample", _FILTERED,
               returns=lambda x, a: _smoothed(x, a["P"])),
    Convention("filter timing: it returns filtered laws, after each observation", "*.predicted",
               returns=lambda x, a: regime.filtered(*a.values())),
    Convention("filter timing: after q0 come filtered laws, not yet moved on by P", "*.predicted",
               returns=lambda x, a: np.vstack([x[0], regime.filtered(*a.values())])),
    Convention("states are counted from 1", "chain.recurrent_classes", undo=lambda x, a: x - 1),
    _on("log_densities", "it takes densities, not their logarithms",
        wants=lambda logs, a: np.exp(logs)),
    _on("P", "P is transposed: it stores transitions by columns", wants=lambda P, a: P.T),
    _on("P0", "P0 is transposed: it stores transitions by columns", wants=lambda P, a: P.T),
    _on("phi", "the AR coefficients have the opposite sign", wants=lambda phi, a: -phi),
    _on("phi", "it takes the lag polynomial [1, -phi], where phi is meant",
        wants=lambda phi, a: np.append(1.0, -phi)),
)  # fmt: skip
