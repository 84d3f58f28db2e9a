"""A library that is wrapped without care for its conventions gets a hint that names them."""

import pytest
from filterpy.kalman import KalmanFilter
from statsmodels.tsa.api import VAR, pacf

from stochcheck.checking.hints import Hints
from stochcheck.implementations import PythonImplementation
from tests.examining import examiner

pytestmark = pytest.mark.thorough

MOVES_FIRST = "the state moves once before the first observation"


def tracker(A, Q, C, R, mean0, cov0):
    made = KalmanFilter(len(A), len(C))
    made.F, made.Q, made.H, made.R, made.x, made.P = A, Q, C, R, mean0, cov0
    return made


def filtered(*model):
    return tracker(*model[:-1]).batch_filter(model[-1])[:2]


def smoothed(*model):
    return tracker(*model[:-1]).rts_smoother(*filtered(*model))[:2]


def log_likelihood(*model):
    made, total = tracker(*model[:-1]), 0
    for z in model[-1]:
        made.predict()
        made.update(z)
        total += made.log_likelihood
    return total


def fitted_var(y, p):
    fit = VAR(y).fit(p)
    return fit.intercept, fit.coefs, fit.sigma_u


@pytest.mark.parametrize(
    ("operation", "function", "phrase"),
    [
        ("kalman.filtered", filtered, MOVES_FIRST),
        ("kalman.smoothed", smoothed, MOVES_FIRST),
        ("kalman.log_likelihood", log_likelihood, MOVES_FIRST),
        ("estimate.partial_autocorrelation", pacf, "by T - j"),
        ("estimate.var", fitted_var, "degrees of freedom"),
    ],
)
def test_the_hint_names_the_convention(operation, function, phrase):
    checker = examiner(PythonImplementation(operation, function))
    (hint,) = Hints(checker.plan, checker.judge).at(checker.plan.probes()[0])
    assert phrase in hint
