"""Faults in the permanent-income model."""

import math

from tests.faulty import fault
from tests.sound import income


@fault("income.consumption_loading", ordinary=True)
def discounts_at_simple_interest(A, B, D, F, rho, nu):
    return income.consumption_loading(A, B, D, F, math.log1p(rho - nu), 0.0)
