"""The Hamilton filter raises when its log densities are integers or read-only.

Its docstring asks only for an ndarray, which it hands to compiled code as it is
(`cy_hamilton_filter_log` in markov_switching.py). The bundled models make their own array.
"""

import numpy as np
from statsmodels.tsa.regime_switching.markov_switching import cy_hamilton_filter_log

start, P = np.full(2, 0.5), np.full((2, 2, 1), 0.5)
try:
    got = cy_hamilton_filter_log(start, P, np.array([[-1], [-1]]), 0)[2]
except ValueError as error:
    got = error
print(f"it gives {got!r}; right is -1")
assert "dtype mismatch" in str(got)
