"""The filters that factor a covariance raise if it is singular.

The docs ask for no definite matrix. The square-root filter takes the Cholesky factors of P, Q and
R, and so refuses the library's own `Q_discrete_white_noise`, which has rank 1. The unscented and
cubature filters factor P, and fail once a state is known exactly.
"""

import numpy as np
from filterpy.common import Q_discrete_white_noise
from filterpy.kalman import SquareRootKalmanFilter

tracker, refusal = SquareRootKalmanFilter(2, 1), None
try:
    tracker.Q = Q_discrete_white_noise(dim=2, dt=1.0, var=1.0)
except np.linalg.LinAlgError as error:
    refusal = error
print(refusal, "- this Q is a valid covariance")
assert refusal
