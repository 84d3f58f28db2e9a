"""`solve_discrete_are` loses digits when tiny entries stand where zeros would.

Its notes warn that balancing may amplify small numerical noise. `balanced=False` is right here.
"""

import numpy as np
from scipy.linalg import solve_discrete_are

A = np.array([[-6, -6, -3, 9], [6, 6, 9, 9], [0, 0, -9, 9], [0, 0, 0, 9]]) * 1e-9
A[2, :2], A[3, :3] = [-0.5, 0.7], [-0.2, 0.2, 1]
C = np.array([[1, -3e-9, 9e-9, 6e-9]])
got, right = (solve_discrete_are(A.T, C.T, np.eye(4), 0.25, balanced=b) for b in (True, False))
print(f"it gives {got[3, 3]:.10f}; right is {right[3, 3]:.10f}")
assert abs(got - right).max() > 1e-8
