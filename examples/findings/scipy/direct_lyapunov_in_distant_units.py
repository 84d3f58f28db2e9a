"""The direct method of `solve_discrete_lyapunov` fails in distant units too.

It solves the n² equations without scaling them. With units 1e9 apart, LU can pick a pivot that is
nearly 0 in the variables' own units.
"""

import numpy as np
from scipy.linalg import solve_discrete_lyapunov

A = np.array([[0.500000503, 2.793967723846435e-18], [3.221225472, 0.500000503]])
covariance = 1.8626472912728785e-11
Q = np.array([[2.1684067735838753e-20, covariance], [covariance, 0.025000028]])
got = solve_discrete_lyapunov(A, Q)[0, 0]
print(f"it gives {got:.2g}; right is 2.9e-20")
assert abs(got / 2.9e-20 - 1) > 0.1
