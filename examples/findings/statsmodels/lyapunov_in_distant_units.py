"""`statespace.tools.solve_discrete_lyapunov` gives negative variances for two variables.

It is SciPy's bilinear method, used at every size, and that method fails when the variables have
very different units. The same problem in equal units is well conditioned.
"""

import numpy as np
from statsmodels.tsa.statespace.tools import solve_discrete_lyapunov

units = 2.0 ** np.array([-10, 10])
A = np.array([[0, -0.5], [0.5, 0]]) * units[:, None] / units
got = solve_discrete_lyapunov(A, np.diag(units**2)).diagonal() / units**2
print(f"it gives {got}; right is 4/3 for both")
assert abs(got - 4 / 3).max() > 0.01
