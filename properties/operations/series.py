"""The operations on scalar series."""

from stochcheck.properties.families import series_inputs as inputs
from stochcheck.properties.families.armas import AUTOREGRESSIVE, HIGH_ORDER, ORDERS, UNEVEN, UNUSUAL
from stochcheck.properties.families.conditions import LENGTHS, SCALES, TIES
from stochcheck.properties.families.linear_inputs import OUTLIERS
from stochcheck.properties.families.matrices import NEAR_UNIT, UNSTABLE
from stochcheck.properties.judging import series_rules as rules
from stochcheck.properties.judging.forms import Form
from stochcheck.properties.operations.operation import Deterministic

AR = (*AUTOREGRESSIVE, HIGH_ORDER, NEAR_UNIT, *UNUSUAL, *SCALES)
ARMA = (*AR, *ORDERS, UNEVEN)
LAGGED = (*ARMA, *LENGTHS)

OPERATIONS = (
    Deterministic(
        "likelihood.ar_score",
        "the result is the gradient in (phi, variance) of the log likelihood of x[p:] given x[:p]",
        Form("(p + 1,)"), inputs.autoregression,
        (*AR, *UNSTABLE, *LENGTHS, TIES, OUTLIERS, inputs.LEVEL), rules.ar_score,
    ),
    Deterministic(
        "likelihood.ar_information",
        "the information per observation is C[|i - j|] / variance, and 1 / (2 variance^2)",
        Form("(p + 1, p + 1)"), inputs.autoregression, AR, rules.ar_information,
    ),
    Deterministic(
        "arma.autocovariance",
        "entry k is the stationary Cov(x[t+k], x[t])",
        Form("(lags + 1,)"), inputs.arma, LAGGED, rules.autocovariance,
    ),
    Deterministic(
        "arma.autocorrelation",
        "entry k is the stationary Corr(x[t+k], x[t])",
        Form("(lags + 1,)"), inputs.arma, LAGGED, rules.autocorrelation,
    ),
    Deterministic(
        "arma.impulse_response",
        "entry j is the response of x[t+j] to e[t] = 1, so entry 0 is beta[0]",
        Form("(horizon + 1,)"), inputs.arma, LAGGED, rules.impulse_response,
    ),
    Deterministic(
        "arma.spectral_density",
        "the density at ω is the sum of C[j] exp(-iωj) over all integers j, divided by 2π",
        Form("shaped as omega"), inputs.spectrum, (*LAGGED, inputs.FAR, inputs.GRID),
        rules.spectral_density,
    ),
    Deterministic(
        "arma.long_run_variance",
        "the result is the sum of the autocovariances over all integers",
        Form("float"), inputs.arma, ARMA, rules.long_run_variance,
    ),
    Deterministic(
        "mean.variance",
        "the mean of n values has variance (C[0] + 2 sum of (1 - k/n) C[k]) / n",
        Form("float"), inputs.autocovariances(1), (*LAGGED, inputs.UNDAMPED), rules.mean_variance,
    ),
    Deterministic(
        "mean.expected_naive_variance",
        "E[S^2 / n] is (C[0] - Var(mean)) / (n - 1), where S^2 divides by n - 1",
        Form("float"), inputs.autocovariances(2), (*LAGGED, inputs.UNDAMPED), rules.naive_variance,
    ),
)  # fmt: skip
