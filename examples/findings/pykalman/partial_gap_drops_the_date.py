"""If one series is masked at a date, the others at that date are ignored too.

The docstrings of `filter` and `smooth` say so, and the adapter declines such gaps.
"""

import numpy as np
from pykalman import KalmanFilter

y = np.ma.masked_invalid([[4.0, np.nan], [0.0, 0.0]])
mean = KalmanFilter(n_dim_state=2, n_dim_obs=2).filter(y)[0][0]
print(mean, "would be [2, 0] if the first series were used")
assert not mean.any()
