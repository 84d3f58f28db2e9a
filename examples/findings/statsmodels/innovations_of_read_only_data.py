"""`arma_loglike` raises when its coefficients are read-only.

It takes "array_like", and changes nothing, but its compiled code asks for writable buffers
(_arma_innovations.pyx.in).
"""

import numpy as np
from statsmodels.tsa.innovations.arma_innovations import arma_loglike

phi = np.array([0.5])
right = arma_loglike([1.0, 2], phi)
phi.flags.writeable = False
try:
    got = arma_loglike([1.0, 2], phi)
except ValueError as error:
    got = error
print(f"it gives {got!r}; right is {right:.3f}")
assert "read-only" in str(got)
