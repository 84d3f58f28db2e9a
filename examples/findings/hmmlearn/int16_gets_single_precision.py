"""Arrays of int16 are worked on in single precision.

hmmlearn does not convert them, and SciPy's `eig` and `cholesky` and numpy's `exp` then choose
float32. That reaches the stationary distribution, full covariances and scaling.
"""

import numpy as np
from hmmlearn.base import BaseHMM

model = BaseHMM(5)
model.transmat_ = np.roll(np.eye(5, dtype=np.int16), 1, axis=1)
law = model.get_stationary_distribution().astype(complex).real
print(law.tolist(), "should all be 0.2")
assert np.abs(law - 0.2).max() > 1e-9
