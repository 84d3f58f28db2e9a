"""The operations on VARs, their additive functionals and their likelihoods."""

from stochcheck.properties.families import linear_inputs as inputs
from stochcheck.properties.families import simulator_inputs
from stochcheck.properties.families.conditions import LENGTHS, SCALES, TIES, UNITS
from stochcheck.properties.families.matrices import (
    CLOSE,
    FAINT,
    GRADED,
    NEAR_UNIT,
    NON_NORMAL,
    PLAIN,
    ROOTS,
    SIZES,
    SMALL,
    UNSTABLE,
)
from stochcheck.properties.families.systems import (
    COLLINEAR,
    LOPSIDED,
    OFFSET,
    PLAIN_LOADINGS,
    SINGULAR,
    VANISHING,
    WIDE,
)
from stochcheck.properties.judging import linear_rules as rules
from stochcheck.properties.judging.forms import Form, Subspace
from stochcheck.properties.operations.operation import Deterministic, Simulator

MATRIX = (*ROOTS, *PLAIN, *SIZES, NEAR_UNIT, NON_NORMAL, CLOSE, SMALL, UNITS, GRADED)
FULL_RANK = (*MATRIX, PLAIN_LOADINGS, FAINT, *SCALES)
DEFINITE = tuple(one for one in FULL_RANK if one.name != "companion")  # whose loadings are singular
STABLE = (SINGULAR, VANISHING, *FULL_RANK)
LOADED = (*STABLE, WIDE, LOPSIDED)
ANY_SYSTEM = (*LOADED, *UNSTABLE)
SAMPLED = (*LENGTHS, TIES, inputs.OUTLIERS)
OBSERVED = (*FULL_RANK, WIDE, LOPSIDED, COLLINEAR, *SAMPLED)
MOMENTS = Form("(n,) and (n, n)", names=("mean", "covariance"))
PARTS = Form(
    "three of (T + 1, r), and (r,)", names=("trend", "martingale", "stationary", "constant")
)

OPERATIONS = (
    Deterministic(
        "var.is_stable",
        "A is stable if every eigenvalue lies strictly inside the unit circle",
        Form("bool"), inputs.stability, (*MATRIX, *UNSTABLE, inputs.LONE_ROOT, inputs.BORDERLINE),
        rules.stability, thoroughness=3,
    ),
    Deterministic(
        "var.lyapunov",
        "the stationary covariance S solves S = A S A' + Q",
        Form("(n, n)"), inputs.noisy, (*STABLE, COLLINEAR), rules.lyapunov,
    ),
    Deterministic(
        "var.moments",
        "each step takes the mean m to A m, and the covariance S to A S A' + B B'",
        MOMENTS, inputs.started, (*ANY_SYSTEM, *LENGTHS, OFFSET), rules.moments, thoroughness=1,
    ),
    Deterministic(
        "var.limit_moments",
        "constant coordinates keep their values in x0, and the others settle around them",
        MOMENTS, inputs.with_constants, (*STABLE, *inputs.CONSTANTS, OFFSET), rules.limit_moments,
        thoroughness=1,
    ),
    Deterministic(
        "var.autocovariance",
        "row h is the stationary Cov(X[t+h], X[t])",
        Form("(lags + 1, n, n)"), inputs.lagged, (*STABLE, *inputs.LAGS, *LENGTHS),
        rules.autocovariance, thoroughness=1,
    ),
    Deterministic(
        "var.impulse_response",
        "row 0 is B, and later rows follow the VAR's recursion",
        Form("(horizon + 1, n, m)"), inputs.lagged,
        (*STABLE, WIDE, *UNSTABLE, *inputs.LAGS, *LENGTHS),
        rules.impulse_response, thoroughness=1,
    ),
    Deterministic(
        "var.long_run_identification",
        "B B' = Q, and (I - sum of coefs)^-1 B is lower triangular with a positive diagonal",
        Form("(n, n)"), inputs.lagged, (*DEFINITE, *inputs.LAGS, COLLINEAR),
        rules.long_run_identification,
    ),
    Deterministic(
        "var.path",
        "the path begins with x0, and X[t+1] = A X[t] + B shocks[t]",
        Form("(T + 1, n)"), inputs.driven, (*ANY_SYSTEM, *SAMPLED), rules.path, thoroughness=1,
    ),
    Simulator(
        "var.simulate",
        "the path begins with x0, and X[t+1] = A X[t] + B W[t+1] with W independent N(0, I)",
        Form("(steps + 1, n)"), simulator_inputs.var, (*ANY_SYSTEM, *simulator_inputs.RUNS),
        "judge_var", thoroughness=1,
    ),
    Deterministic(
        "additive.martingale_loading",
        "the permanent effect of the shocks is h = F + D (I - A)^-1 B",
        Form("(r, m)"), inputs.system, LOADED, rules.martingale_loading,
    ),
    Deterministic(
        "additive.decompose",
        "Y[t] is t nu, plus h (W[1] + ... + W[t]), plus -G X[t], plus y0 + G x0; G = D (I - A)^-1",
        PARTS, inputs.driven, (*LOADED, *SAMPLED), rules.decomposition, thoroughness=1,
    ),
    Deterministic(
        "additive.impulse_response",
        "row j is the response of the level Y: F + D (I + A + ... + A^(j-1)) B",
        Form("(horizon + 1, r, m)"), inputs.system, (*LOADED, *LENGTHS), rules.level_response,
        thoroughness=1,
    ),
    Deterministic(
        "additive.long_run_covariance",
        "the long-run covariance is h h', with h = F + D (I - A)^-1 B",
        Form("(r, r)"), inputs.system, LOADED, rules.long_run_covariance,
    ),
    Deterministic(
        "additive.cointegrating_space",
        "the rows are a basis of the v with v nu = 0 and v h = 0",
        Subspace("(d, r), any basis"), inputs.cointegrated, (*SIZES, *inputs.RANKS),
        rules.cointegration, thoroughness=4,
    ),
    Deterministic(
        "income.consumption_loading",
        "log consumption responds by F + λ D (I - λA)^-1 B, with λ = exp(nu - rho)",
        Form("(m,)"), inputs.income, (*STABLE, LOPSIDED, inputs.PATIENT), rules.consumption,
    ),
    Deterministic(
        "likelihood.recover_shocks",
        "row t is the W[t+1] that solves dy[t] = nu + D X[t] + F W[t+1], from X[0] = x0",
        Form("(T, m)"), inputs.observed, OBSERVED, rules.recovered_shocks,
        thoroughness=1,
    ),
    Deterministic(
        "likelihood.log_likelihood",
        "given X[t], dy[t] is normal with mean nu + D X[t] and covariance F F'",
        Form("float"), inputs.observed, OBSERVED, rules.log_likelihood,
        thoroughness=1,
    ),
    Deterministic(
        "likelihood.efficient_information",
        "the information left when the other parameters are unknown is 1 / (V^-1)[index, index]",
        Form("float"), inputs.information, (*SIZES, *inputs.INFORMATION, UNITS, *SCALES),
        rules.efficient_information, thoroughness=4,
    ),
)  # fmt: skip
