"""The mean of n values of a stationary process, whose autocovariances C[0..n-1] are `autocov`."""

import numpy as np

from stochcheck.oracle import require
from stochcheck.oracle.arithmetic import Array, Number, ratio
from stochcheck.oracle.boundary import precise

_CHECKED_LAGS = 32  # a full test of semidefiniteness would take time quadratic in n


def _require_autocovariances(autocov: Array) -> None:
    if abs(autocov).max() > autocov[0] * (1 + ratio(1, require.ROUNDING)):
        raise ValueError("autocov is not that of a stationary process: no |C_k| may exceed C_0")
    lags = np.arange(min(len(autocov), _CHECKED_LAGS))
    require.covariance(autocov[abs(lags - lags[:, None])], "the Toeplitz matrix of autocov")


@precise(autocov="N")
def variance(autocov: Array) -> Number:
    r"""$\mathrm{Var}(\bar X) = \frac{1}{n}(C_0 + 2 \sum_{k=1}^{n-1} (1 - k/n) C_k)$."""
    _require_autocovariances(autocov)
    n = len(autocov)
    return (autocov[0] + 2 * sum((1 - ratio(k, n)) * autocov[k] for k in range(1, n))) / n


@precise(autocov="N")
def expected_naive_variance(autocov: Array) -> Number:
    r"""$E[S^2/n] = (C_0 - \mathrm{Var}(\bar X))/(n - 1)$, where $S^2$ divides by $n - 1 \ge 1$."""
    n = len(autocov)
    if n < 2:
        raise ValueError("autocov must hold at least 2 values: one value has no sample variance")
    return (autocov[0] - variance(autocov)) / (n - 1)
