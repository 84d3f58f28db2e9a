"""`gth_solve` gives NaN when the last state is 1e308 times rarer than another.

It is documented as numerically stable for any irreducible chain. It gives the last state weight 1,
and normalises only at the end. A queue with 400 places is enough.
"""

import numpy as np
from quantecon import gth_solve

P = 0.1 * np.eye(400, k=1) + 0.9 * np.eye(400, k=-1)
P[0, 0], P[-1, -1] = 0.9, 0.1
got = gth_solve(P)[0]
print(f"it gives {got}; right is 8/9")
assert np.isnan(got)
