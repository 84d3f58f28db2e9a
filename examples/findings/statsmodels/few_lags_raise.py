"""`VARProcess.acf(nlags)` raises for a VAR(p) when `nlags` is less than p - 1.

Its docstring sets no least value. So the variance alone cannot be had from a VAR(2) (`var_acf` in
var_model.py).
"""

import numpy as np
from statsmodels.tsa.vector_ar.var_model import VARProcess

process = VARProcess(np.array([[[0.5]], [[0.0]]]), None, np.eye(1))
try:
    got = process.acf(0)
except ValueError as error:
    got = error
print(f"it gives {got!r}; right is 4/3")
assert "could not broadcast" in str(got)
