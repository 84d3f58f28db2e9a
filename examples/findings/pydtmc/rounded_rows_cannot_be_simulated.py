"""`simulate` raises on a matrix that `MarkovChain` has accepted.

The constructor lets a row's sum be off by 1e-5, and numpy's `choice` only by 1.5e-8.
"""

import numpy as np
from pydtmc import MarkovChain

chain = MarkovChain(np.full((3, 3), 0.333333))
try:
    got = chain.simulate(2, 0, seed=0)
except ValueError as error:
    got = error
print(f"it gives {got!r}; right is a path")
assert isinstance(got, ValueError)
