"""`solve_discrete_are` depends on the units of its problem, balanced or not.

Its documented limits concern controllability and eigenvalues near the unit circle, and units change
neither. Scaling Q and R alike just scales the solution. Yet it loses digits with no warning as
variances get far from 1 or from each other, and in the end raises an error that blames the
eigenvalues. Rescaling the states and series to variances near 1 cures it.
"""

import numpy as np
from scipy.linalg import solve_discrete_are

A, C = np.array([[1.0, 1], [0, 1]]), np.array([[1.0, 0]])  # a local linear trend
got, right = (
    solve_discrete_are(A.T, C.T, scale * np.eye(2), scale * np.eye(1))[0, 0] / scale
    for scale in (1e24, 1)
)
print(f"it gives {got:.6f}; right is {right:.6f}")
assert abs(got / right - 1) > 1e-6
