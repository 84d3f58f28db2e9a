"""The Kalman filter takes small covariances for converged ones.

It stops updating them once the squares of one step's changes sum to less than `tolerance`, whatever
their size (_kalman_filter.pyx.in, line 1344). The default of 1e-19 is documented, but not that it
is absolute. Variances near 1e-10 freeze at once. Ordinary ones that settle slowly freeze late, and
spoil about the sixth digit. `tolerance=0` cures it.
"""

import numpy as np
from statsmodels.tsa.statespace.sarimax import SARIMAX

x = np.array([0.7, -0.2, 1.3, 0.4, -0.9]) * 1e-5
got = SARIMAX(x, order=(0, 0, 1)).loglike([0.9, 1e-10])
right = SARIMAX(x * 1e5, order=(0, 0, 1)).loglike([0.9, 1]) + len(x) * np.log(1e5)
print(f"it gives {got:.4f}; right is {right:.4f}")
assert abs(got - right) > 0.04
