"""The doubling methods multiply integer arrays in their own type, with no warning of overflow.

`solve_discrete_riccati` and `solve_discrete_lyapunov` take "array_like(float)", and convert it with
`atleast_2d` alone.
"""

import numpy as np
from quantecon import solve_discrete_riccati

got = solve_discrete_riccati(0.9, np.array([[200]], dtype=np.int16), 1.0, 1.0).item()
right = solve_discrete_riccati(0.9, 200.0, 1.0, 1.0).item()
print(f"it gives {got:.5f}; right is {right:.5f}")
assert abs(got - right) > 0.01
