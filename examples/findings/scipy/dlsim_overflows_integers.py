"""`dlsim` overflows when its input matrix and its inputs are both integers.

It takes "array_like" and returns floats, but multiplies the two in their own type (_ltisys.py, line
3146). There is no warning.
"""

import numpy as np
from scipy.signal import dlsim

B, inputs = np.array([[2]], dtype=np.int16), np.array([20_000, 0], dtype=np.int16)
got = dlsim(([[0.5]], B, [[1]], [[0]], 1), inputs)[2][1, 0]
print(f"it gives {got}; right is 40000")
assert got < 0
