"""The square-root unscented filter is wrong if noises or series are correlated.

The docs give it as a steadier form of the additive unscented filter. It keeps upper factors U, with
covariance U'U, but uses UU': for Q and R in `points2moments`, and for the innovation in
`_unscented_correct`. Both are in sqrt/unscented.py.
"""

import numpy as np
from pykalman import AdditiveUnscentedKalmanFilter, sqrt

correlated, y = np.array([[1, 0.8], [0.8, 1]]), np.array([[1.0, 0.0], [1.0, 0.0]])
errors = []
for given in ("transition_covariance", "initial_state_covariance"):
    got, right = (
        kind(n_dim_obs=2, **{given: correlated}).filter(y)[0][-1]
        for kind in (sqrt.AdditiveUnscentedKalmanFilter, AdditiveUnscentedKalmanFilter)
    )
    print(f"with a correlated {given}, {got} should be {right}")
    errors.append(np.abs(got - right).max())
assert min(errors) > 0.01
