"""`solve_discrete_lyapunov` can give a negative variance from 10 variables on.

It changes from the direct method to the bilinear one at that size. The documentation gives cost as
the reason and says nothing of accuracy. The bilinear method fails when the variables have very
different units, although the same problem in equal units is well conditioned.

It also loses digits when a root is near -1, as in a persistent seasonal cycle. A cycle of 18
variables with roots of modulus 0.999997 is off by 7e-6 of the variance.
"""

import numpy as np
from scipy.linalg import block_diag, solve_discrete_lyapunov

units = 2.0 ** np.array([0, -10, 10])
A = np.array([[-1, 0, 0], [0, 0, -1], [1, 1, -1]]) / 4 * units[:, None] / units
A, Q = block_diag(A, np.zeros((7, 7))), block_diag(np.diag(units**2), np.eye(7))
got, right = (solve_discrete_lyapunov(A, Q, method)[2, 2] for method in (None, "direct"))
print(f"it gives {got:.0f}; right is {right:.0f}")
assert abs(got / right - 1) > 0.01
