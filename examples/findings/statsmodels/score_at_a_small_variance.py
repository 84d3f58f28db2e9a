"""A state-space model's `score` is wrong at a small variance.

It differentiates by a complex step that is never below 1.5e-9, so the variance must be far above
that. Its docstring calls it a numerical approximation, and names no such bound.
"""

import numpy as np
from statsmodels.tsa.statespace.sarimax import SARIMAX

(got,) = SARIMAX(np.zeros(1), order=(0, 0, 0)).score([1e-9])
print(f"it gives {got:.3g}; right is -5e+08")
assert abs(got / -5e8 - 1) > 0.1
