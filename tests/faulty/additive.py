"""Faults in additive functionals."""

import numpy as np
from scipy import linalg

from tests.faulty import fault
from tests.sound import additive
from tests.sound.numerics import resolvent

_resolvents = {}


@fault("additive.martingale_loading", ordinary=False)
def truncates_the_series_at_1000_terms(A, B, D, F):
    return additive.impulse_response(A, B, D, F, 1000)[-1]


@fault("additive.martingale_loading", ordinary=True)
def caches_the_inverse_by_shape(A, B, D, F):
    return F + D @ _resolvents.setdefault(A.shape, resolvent(A)) @ B


@fault("additive.decompose", ordinary=True)
def leaves_the_start_out_of_the_constant(A, B, D, F, nu, x0, y0, shocks):
    return *additive.decompose(A, B, D, F, nu, x0, y0, shocks)[:3], y0.copy()


@fault("additive.impulse_response", ordinary=False)
def jumps_to_the_limit_after_100_steps(A, B, D, F, horizon):
    responses = additive.impulse_response(A, B, D, F, horizon)
    responses[101:] = additive.martingale_loading(A, B, D, F)
    return responses


@fault("additive.long_run_covariance", ordinary=True)
def omits_the_cross_terms(A, B, D, F):
    return F @ F.T + additive.long_run_covariance(A, B, D, np.zeros_like(F))


@fault("additive.cointegrating_space", ordinary=True)
def ignores_the_drift(A, B, D, F, nu):
    return additive.cointegrating_space(A, B, D, F, np.zeros_like(nu))


@fault("additive.cointegrating_space", ordinary=False)
def mistakes_small_singular_values_for_zero(A, B, D, F, nu):
    U, values, _ = linalg.svd(np.column_stack([nu, additive.martingale_loading(A, B, D, F)]))
    return U[:, np.count_nonzero(values > 0.1 * values.max()) :].T
