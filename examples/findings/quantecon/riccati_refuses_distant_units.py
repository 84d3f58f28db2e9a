"""Doubling in `solve_discrete_riccati` raises when two series have units 1e8 apart.

It asks only for a positive definite R, but tests the condition number of R + γ B'B without scaling
it. These are two copies of one scalar problem.
"""

import numpy as np
from quantecon import solve_discrete_riccati

units = np.array([1e4, 1e-4])
try:
    got = solve_discrete_riccati(np.eye(2) / 2, np.diag(units), np.eye(2), np.diag(units**2))
except ValueError as error:
    got = error
print(f"it gives {got!r}; right is 1.1328 times the identity")
assert isinstance(got, ValueError)
