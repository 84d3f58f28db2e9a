"""`coint_johansen` raises for one series, with an error that does not name the cause.

Its docstring sets no least number of series, and its tables of critical values begin at one.
Detrending drops the axis of the series (vecm.py).
"""

import numpy as np
from statsmodels.tsa.vector_ar.vecm import coint_johansen

y = np.array([[4.0], [0], [4], [1], [2], [1], [1], [1], [3]])
try:
    got = coint_johansen(y, det_order=0, k_ar_diff=1).eig
except np.linalg.LinAlgError as error:
    got = error
print(f"it gives {got!r}; right is one eigenvalue")
assert "two-dimensional" in str(got)
