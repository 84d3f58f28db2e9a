"""Faults in the additive operations, written without sight of the checks or of other faults."""

import numpy as np

from tests.faulty import fault
from tests.sound import additive
from tests.sound.numerics import resolvent

_CACHE = {}


@fault("additive.martingale_loading", ordinary=False)
def neumann_series_ends_at_first_zero_response(A, B, D, F):
    if not (D @ B).any():  # the first term vanishes, so the loop stops there
        return F.copy()
    return additive.martingale_loading(A, B, D, F)


@fault("additive.martingale_loading", ordinary=False)
def resolvent_memoised_on_A_rounded_to_6_places(A, B, D, F):
    key = A.round(6).tobytes()
    if key not in _CACHE:
        _CACHE[key] = resolvent(A)
    return F + D @ _CACHE[key] @ B


@fault("additive.decompose", ordinary=True)
def constant_uses_one_step_of_the_resolvent_too_many(A, B, D, F, nu, x0, y0, shocks):
    return *additive.decompose(A, B, D, F, nu, x0, y0, shocks)[:3], y0 + D @ resolvent(A) @ A @ x0


@fault("additive.decompose", ordinary=False)
def shocks_cumulated_in_the_callers_buffer_past_256_rows(A, B, D, F, nu, x0, y0, shocks):
    parts = additive.decompose(A, B, D, F, nu, x0, y0, shocks)
    if len(shocks) > 256:
        np.cumsum(shocks, axis=0, out=shocks)
    return parts


@fault("additive.impulse_response", ordinary=False)
def level_snapped_to_its_limit_from_horizon_200(A, B, D, F, horizon):
    rows = additive.impulse_response(A, B, D, F, horizon)
    rows[200:] = additive.martingale_loading(A, B, D, F)
    return rows


@fault("additive.long_run_covariance", ordinary=True)
def cross_term_doubled_instead_of_symmetrised(A, B, D, F):
    G = D @ resolvent(A) @ B
    return F @ F.T + 2 * F @ G.T + G @ G.T


@fault("additive.cointegrating_space", ordinary=True)
def drift_consulted_only_when_all_its_entries_are_nonzero(A, B, D, F, nu):
    return additive.cointegrating_space(A, B, D, F, nu * nu.all())
