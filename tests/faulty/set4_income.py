"""Faults in the income operations, written without sight of the checks or of other faults."""

from tests.faulty import fault
from tests.sound import additive, income


@fault("income.consumption_loading", ordinary=True)
def discount_in_discrete_compounding(A, B, D, F, rho, nu):
    discount = 1 / (1 + rho - nu)
    return additive.martingale_loading(discount * A, B, discount * D, F)[0]


@fault("income.consumption_loading", ordinary=False)
def gap_between_rho_and_nu_floored_at_1e_4(A, B, D, F, rho, nu):
    return income.consumption_loading(A, B, D, F, max(rho, nu + 1e-4), nu)
