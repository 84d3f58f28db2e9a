"""Worked values for the variance in the central limit theorem."""

import math
from fractions import Fraction

import pytest

from stochcheck.oracle import additive, arma, chain, extraction

HALF = Fraction(1, 2)


def test_long_run_variance_of_a_chain():
    P = [[HALF, HALF], [Fraction(1, 4), Fraction(3, 4)]]
    assert chain.asymptotic_variance(P, [3, 0]) == Fraction(10, 3)
    assert extraction.martingale_variance(P, [[3, 3], [0, 0]]) == Fraction(10, 3)


def test_spectral_density_at_zero():
    assert additive.long_run_covariance([[HALF]], [[1, 0]], [[1]], [[1, 4]]).tolist() == [[25]]
    # That increment is an ARMA(1, 1) in the first shock, plus white noise in the second.
    density = arma.spectral_density([HALF], [1, HALF], 1, [0])
    density += arma.spectral_density([], [4], 1, [0])
    assert density[0] == pytest.approx(25 / (2 * math.pi), rel=1e-15)
