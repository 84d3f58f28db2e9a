"""The permanent-income model."""

import math

from tests.sound import additive


def consumption_loading(A, B, D, F, rho, nu):
    discount = math.exp(nu - rho)
    return additive.martingale_loading(discount * A, B, discount * D, F)[0]
