"""The Kalman filter skips an observation whose forecast variance is small.

With one series, a variance below 1e-12 counts as singular (_inversions.pyx.in, line 77). The filter
then falls back on the univariate method, which skips any observation with a variance up to 1e-10
(_filters/_univariate.pyx.in, line 165). There is no warning. Neither threshold is documented or
scales with the data.
"""

import numpy as np
from statsmodels.tsa.statespace.sarimax import SARIMAX

got = SARIMAX(np.zeros(1), order=(0, 0, 0)).loglike([1e-14])
print(f"it gives {got}; right is 15.199")
assert got == 0
