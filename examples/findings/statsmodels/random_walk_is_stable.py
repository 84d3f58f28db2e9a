"""`VARProcess.is_stable` calls a random walk stable.

Its docstring rules out a root of det(I - Az) with |z| ≤ 1. The code admits eigenvalues of modulus
exactly 1 (var_model.py, line 114).
"""

import numpy as np
from statsmodels.tsa.vector_ar.var_model import VARProcess

got = VARProcess(np.ones((1, 1, 1)), None, np.eye(1)).is_stable()
print(f"it gives {got}; right is False")
assert got
