"""`VAR.fit` drops a regressor when the data's level is far above their spread.

It promises least squares, whose slopes do not depend on the level. But it neither centres nor
scales the regressors, and `lstsq` cuts off singular values below 1e-15 of the largest
(var_model.py, line 810). Series in very small, very large or very different units meet the same
cut. There is no warning.
"""

import numpy as np
from statsmodels.tsa.api import VAR

x = np.array([1.0, 2, 4, 3, 5, 2, 6, 4])
y = np.column_stack([x, x[::-1]])
got, right = (VAR(data).fit(1).coefs[0, 0, 0] for data in (y + 1e8, y))
print(f"it gives {got:.3f}; right is {right:.3f}")
assert abs(got - right) > 0.1
