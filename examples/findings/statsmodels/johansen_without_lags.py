"""With no lagged differences, Johansen's test pairs y[t] - y[t-1] with y[t] and not y[t-1].

`coint_johansen` documents `k_ar_diff` as nonnegative. It takes the levels at y[t - k_ar_diff]
(vecm.py, line 681), which is as good as y[t-1] only from one lag on. `select_coint_rank` calls it.
"""

import numpy as np
from statsmodels.tsa.vector_ar.vecm import coint_johansen

y = np.array([[4.0, 0], [4, 1], [2, 1], [1, 1], [3, 0], [0, 3], [3, 2], [3, 0], [1, 2]])
got = coint_johansen(y, det_order=0, k_ar_diff=0).eig
changes, levels = (np.linalg.qr(x - x.mean(axis=0)).Q for x in (np.diff(y, axis=0), y[:-1]))
right = np.linalg.svdvals(changes.T @ levels) ** 2
print(f"it gives {got}; right is {right}")
assert abs(got - right).max() > 0.01
