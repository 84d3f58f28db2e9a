"""Faults in additive functionals and income, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import additive, income, var


@fault("additive.martingale_loading", ordinary=False)
def refines_a_float32_inverse_only_once(A, B, D, F):
    gap = np.eye(len(A)) - A
    inverse = np.linalg.pinv(np.eye(len(A)) - A.astype(np.float32), rcond=0)
    inverse = inverse.astype(np.float32).astype(float)
    X = inverse @ B
    return F + D @ (X + inverse @ (B - gap @ X))


@fault("additive.decompose", ordinary=False)
def accumulates_long_samples_of_shocks_in_place(A, B, D, F, nu, x0, y0, shocks):
    parts = additive.decompose(A, B, D, F, nu, x0, y0, shocks)
    if shocks.size > 2048:
        np.cumsum(shocks, axis=0, out=shocks)
    return parts


@fault("additive.impulse_response", ordinary=True)
def raises_the_matrix_to_powers_elementwise(A, B, D, F, horizon):
    increments = [D @ (A**j if j else np.eye(len(A))) @ B for j in range(horizon)]
    return np.cumsum([F, *increments], axis=0)


@fault("additive.long_run_covariance", ordinary=True)
def doubles_the_positive_lags_without_transposing(A, B, D, F):
    S = var.lyapunov(A, B @ B.T)
    later = additive.martingale_loading(A, A @ S @ D.T + B @ F.T, D, 0.0)
    return D @ S @ D.T + F @ F.T + 2 * later


@fault("income.consumption_loading", ordinary=True)
def solves_from_the_left_without_transposing(A, B, D, F, rho, nu):
    return income.consumption_loading(A.T, B, D, F, rho, nu)
