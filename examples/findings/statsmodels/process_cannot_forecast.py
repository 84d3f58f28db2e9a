"""`VARProcess.forecast` always raises.

The class "represents a known VAR(p) process" and documents the method, which reads attributes that
only the results of a fit have (var_model.py, line 1233).
"""

import numpy as np
from statsmodels.tsa.vector_ar.var_model import VARProcess

process = VARProcess(np.full((1, 1, 1), 0.5), np.zeros(1), np.eye(1))
try:
    got = process.forecast(np.ones((1, 1)), steps=1)
except AttributeError as error:
    got = error
print(f"it gives {got!r}; right is 0.5")
assert "exog" in str(got)
