from fractions import Fraction as F

import numpy as np
import pytest

from stochcheck.oracle import chain, markov_operator

P, LAW = [[F(1, 2), F(1, 2)], [F(1, 4), F(3, 4)]], [F(1, 3), F(2, 3)]


def test_three_steps_ahead():
    assert chain.conditional_expectation(P, [3, 0], 3).tolist() == [F(33, 32), F(63, 64)]


def test_norm_on_the_functions_of_mean_zero():
    assert markov_operator.contraction_modulus(P, LAW) == F(1, 4)
    forecast = chain.conditional_expectation(P, [3, 0], 1)
    assert markov_operator.variance(LAW, forecast) / markov_operator.variance(LAW, [3, 0]) == F(
        1, 16
    )


def test_a_repeated_singular_value_in_fractions():
    lazy = (np.eye(4, dtype=object) * 4 + 1) * F(1, 8)
    assert markov_operator.contraction_modulus(lazy, [F(1, 4)] * 4) == F(1, 2)


def test_fourth_power_under_an_autoregression():
    image = markov_operator.ar1_expectation(F(1, 2), 2, [0, 0, 0, 0, 1])
    assert image.tolist() == [12, 0, 3, 0, F(1, 16)]


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (markov_operator.contraction_modulus, (P, [1, 0]), "not stationary"),
        (markov_operator.coordinates, ([0, 2], 2), "from 0 to 1"),
        (markov_operator.variance, ([0.5, 0.6], [1, 2]), "sums to 1.1"),
        (markov_operator.ar1_expectation, (0.5, -1, [1]), "must be positive"),
    ],
)
def test_bad_input_is_refused(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
