"""Faults in additive functionals and permanent income, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import additive, income
from tests.sound.numerics import resolvent

_resolvents = {}


@fault("additive.martingale_loading", ordinary=False)
def divides_elementwise_if_nearly_diagonal(A, B, D, F):
    diagonal = np.diag(A.diagonal())
    return additive.martingale_loading(diagonal if np.allclose(A, diagonal) else A, B, D, F)


@fault("additive.decompose", ordinary=False)
def counts_dates_in_float16(A, B, D, F, nu, x0, y0, shocks):
    dates = np.arange(len(shocks) + 1).astype(np.float16)
    return np.outer(dates, nu), *additive.decompose(A, B, D, F, nu, x0, y0, shocks)[1:]


@fault("additive.impulse_response", ordinary=False)
def stops_at_the_first_zero_increment(A, B, D, F, horizon):
    responses = additive.impulse_response(A, B, D, F, horizon)
    for h in range(1, horizon):
        if np.array_equal(responses[h], responses[h - 1]):
            responses[h:] = responses[h]
            break
    return responses


@fault("additive.long_run_covariance", ordinary=False)
def lifts_eigenvalues_to_a_floor(A, B, D, F):
    values, vectors = np.linalg.eigh(additive.long_run_covariance(A, B, D, F))
    return vectors * np.maximum(values, 1e-14) @ vectors.T


@fault("additive.cointegrating_space", ordinary=False)
def thin_svd_loses_vectors_when_shocks_are_few(A, B, D, F, nu):
    basis = additive.cointegrating_space(A, B, D, F, nu)
    return basis[max(len(nu) - B.shape[1] - 1, 0) :]


@fault("income.consumption_loading", ordinary=False)
def floors_the_discount_rate_at_a_basis_point(A, B, D, F, rho, nu):
    return income.consumption_loading(A, B, D, F, max(rho, nu + 1e-4), nu)


@fault("income.consumption_loading", ordinary=True)
def cached_resolvent_is_keyed_without_the_discount(A, B, D, F, rho, nu):
    discount = np.exp(nu - rho)
    inverse = _resolvents.setdefault(A.tobytes(), resolvent(discount * A))
    return (F + discount * D @ inverse @ B)[0]
