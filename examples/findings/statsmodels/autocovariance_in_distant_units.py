"""`VARProcess.acf` loses a small variance that feeds a large one.

It solves the n² equations without scaling them (`_var_acf` in var_model.py). LU can then work out
the small variance as a difference of large numbers.
"""

import numpy as np
from statsmodels.tsa.vector_ar.var_model import VARProcess

process = VARProcess(np.array([[[0.0, 0], [2, 0]]]), None, np.diag([1e-2, 1e16]))
got = process.acf(0)[0, 0, 0]
print(f"it gives {got}; right is 0.01")
assert abs(got - 0.01) > 0.001
