"""The alternative smoother corrupts memory on small data.

A forecast variance below 1e-12 makes the filter fall back on its univariate method. The smoother
has an error that says it cannot follow that, but raises it only if a later date did not fall back.
At the first date it then writes before the start of its arrays (_kalman_smoother.pyx.in, line 728).
The process dies then or later, so this runs in another.
"""

import subprocess
import sys

PROGRAM = """
import numpy as np
from statsmodels.tsa.statespace.mlemodel import MLEModel

for n in range(2, 30):
    model = MLEModel(np.ones(3) * 1e-7, k_states=n).ssm
    model["transition"], model["design"] = np.eye(n), np.ones((1, n))
    model.initialize_known(np.zeros(n), 1e-14 * np.eye(n))
    model.smooth_alternative = True
    model.smooth()
"""
got = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, timeout=300).returncode
print(f"it ends with status {got}; right is 0, or 1 for an exception")
assert got not in (0, 1)
