"""The univariate Kalman filter takes small measurement errors for uncorrelated ones.

It is offered as another method for the same model. It counts `obs_cov` as diagonal if the other
entries are below 1e-9, whatever the diagonal holds (_representation.pyx.in, line 750). Its
factorisation likewise counts a variance up to 1e-15 as 0.
"""

import numpy as np
from statsmodels.tsa.statespace.mlemodel import MLEModel

y, R = np.array([[3e-5, -3e-5]]), np.array([[1, 0.9], [0.9, 1]]) * 1e-9


def log_likelihood(univariate):
    model = MLEModel(y, k_states=1).ssm
    model["design"], model["obs_cov"] = np.zeros((2, 1)), R
    model.initialize_known(np.zeros(1), np.eye(1))
    model.filter_univariate = univariate
    return model.loglike()


got, right = log_likelihood(True), log_likelihood(False)
print(f"it gives {got:.3f}; right is {right:.3f}")
assert abs(got - right) > 1
