"""`fevd` and `irf` raise when a VAR has a root of exactly 1.

Their docstrings ask for no stability, and results at a finite horizon need none. But they always
compute the long-run effects too (irf.py, line 83).
"""

import numpy as np
from statsmodels.tsa.vector_ar.var_model import VAR, VARResults

y = np.array([[0.0, 1], [1, 3], [3, 2], [2, 2]])
walks = VARResults(y, y[:-1], np.eye(2), np.eye(2), 1, VAR(y), trend="n", names=["a", "b"])
try:
    got = walks.fevd(1).decomp
except np.linalg.LinAlgError as error:
    got = error
print(f"it gives {got!r}; right is the identity")
assert "Singular" in str(got)
