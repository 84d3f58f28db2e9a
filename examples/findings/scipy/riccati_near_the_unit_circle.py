"""`solve_discrete_are` raises for a slowly dying cycle with no noise.

It documents that its pencil's eigenvalues must be "sufficiently away from the unit circle". These
are 3e-5 away, and the solution is 0. Its test for symmetry then compares rounding errors with each
other (_solvers.py, line 770).
"""

import numpy as np
from scipy.linalg import solve_discrete_are

A, C = np.array([[0, -0.99997], [0.99997, 0]]), np.array([[0, 1], [0, 0.3]])
R = np.array([[0.65625, -0.546875], [-0.546875, 1.78125]])
try:
    got = solve_discrete_are(A.T, C.T, np.zeros((2, 2)), R)
except np.linalg.LinAlgError as error:
    got = error
print(f"it gives {got!r}; right is 0")
assert "unit circle" in str(got)
