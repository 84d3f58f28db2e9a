"""Faults in the regime operations, written without sight of the checks or of other faults."""

import numpy as np

from tests.faulty import fault
from tests.sound import regime


@fault("regime.predicted", ordinary=True)
def last_forecast_row_not_pushed_through_P(P, q0, log_densities):
    rows = regime.predicted(P, q0, log_densities)
    rows[-1] = regime.filtered(P, q0, log_densities)[-1]
    return rows


@fault("regime.filtered", ordinary=False)
def log_density_gaps_capped_at_700(P, q0, log_densities):
    floor = log_densities.max(axis=1, keepdims=True) - 700
    capped = np.where(np.isfinite(log_densities), np.maximum(log_densities, floor), -np.inf)
    return regime.filtered(P, q0, capped)


@fault("regime.filtered", ordinary=False)
def rows_containing_minus_inf_treated_as_missing(P, q0, log_densities):
    return regime.filtered(
        P, q0, np.where(np.isfinite(log_densities).all(axis=1, keepdims=True), log_densities, 0)
    )


@fault("regime.log_likelihood", ordinary=False)
def long_samples_split_into_independent_batches_of_2000(P, q0, log_densities):
    if len(log_densities) <= 2000 or not q0.all():
        return regime.log_likelihood(P, q0, log_densities)
    return sum(
        regime.log_likelihood(P, q0, log_densities[t : t + 2000])
        for t in range(0, len(log_densities), 2000)
    )


@fault("regime.gaussian_filtered", ordinary=False)
def nearly_equal_variances_pooled_by_allclose(P, q0, means, variances, y):
    if np.allclose(variances, variances[0]):
        variances = np.full_like(variances, variances[0])
    return regime.gaussian_filtered(P, q0, means, variances, y)


@fault("regime.gaussian_filtered", ordinary=False)
def data_and_means_held_in_single_precision(P, q0, means, variances, y):
    errors = (y.astype(np.float32)[:, None] - means.astype(np.float32)).astype(float)
    return regime.filtered(P, q0, -0.5 * (np.log(variances) + errors**2 / variances))


@fault("regime.gaussian_log_likelihood", ordinary=True)
def two_pi_typed_as_6_2832(P, q0, means, variances, y):
    return regime.log_likelihood(
        P, q0, -0.5 * (np.log(6.2832 * variances) + (y[:, None] - means) ** 2 / variances)
    )


@fault("regime.gaussian_log_likelihood", ordinary=False)
def squared_errors_expanded_as_in_a_distance_matrix(P, q0, means, variances, y):
    squares = y[:, None] ** 2 - 2 * np.outer(y, means) + means**2
    return regime.log_likelihood(
        P, q0, -0.5 * (np.log(2 * np.pi * variances) + squares / variances)
    )
