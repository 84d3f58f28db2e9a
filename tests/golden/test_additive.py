"""Known values of additive functionals."""

from fractions import Fraction

import pytest

from stochcheck.oracle import additive

MODEL = ([[Fraction(1, 2)]], [[1, 0]], [[1]], [[1, 4]])


def test_impulse_response():
    responses = additive.impulse_response(*MODEL, 3)[:, 0, 0]
    assert responses.tolist() == [1, 2, Fraction(5, 2), Fraction(11, 4)]


def test_martingale_loading():
    assert additive.martingale_loading(*MODEL).tolist() == [[3, 4]]


def test_there_is_no_permanent_shock_without_a_martingale():
    with pytest.raises(ValueError, match="row 0 of h is 0"):
        additive.permanent_shock([[0]], [[1]], [[-1]], [[1]], 0)


def test_forecasts_need_a_stable_state():
    with pytest.raises(ValueError, match="A is unstable"):
        additive.forecast_sum([[1]], [[1]], [[1]], [[1]], [0], [1])
