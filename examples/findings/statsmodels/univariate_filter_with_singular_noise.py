"""The univariate Kalman filter divides by 0 when series share a measurement error.

Its LDL factorisation has a branch for a semidefinite `obs_cov`, but tests each pivot before it has
reduced it (`_ldl` in _tools.pyx.in). Where rounding leaves the pivot just off 0, the answer can be
wrong with no error. The conventional filter handles these models.
"""

import numpy as np
from statsmodels.tsa.statespace.mlemodel import MLEModel

y, R = np.array([[1.0, 2, 3]]), np.ones((3, 3))


def log_likelihood(univariate):
    model = MLEModel(y, k_states=3).ssm
    model["design"], model["obs_cov"] = np.eye(3), R
    model.initialize_known(np.zeros(3), np.eye(3))
    model.filter_univariate = univariate
    return model.loglike()


try:
    got = log_likelihood(True)
except ZeroDivisionError as error:
    got = error
print(f"it gives {got!r}; right is {log_likelihood(False):.3f}")
assert "division" in str(got)
