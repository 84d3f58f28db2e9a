"""The filters that factor a covariance raise if it is singular.

The docs offer the square-root filters in place of the plain one, which takes such models, and ask
for no definite matrix. The Cholesky and unscented filters factor Q, R and the prior. The Bierman
filter factors only R. An AR(2) in state-space form, as here, has a singular Q.
"""

import numpy as np
from pykalman import KalmanFilter
from pykalman.sqrt import CholeskyKalmanFilter

model = [[0.5, 0.2], [1, 0]], [[1, 0]], np.diag([1.0, 0.0])
try:
    mean = CholeskyKalmanFilter(*model).filter([1.0, 2.0])[0][-1]
except np.linalg.LinAlgError as error:
    mean = error
print(mean, "- it should be", KalmanFilter(*model).filter([1.0, 2.0])[0][-1])
assert isinstance(mean, np.linalg.LinAlgError)
