"""`accessibility_matrix` counts paths in int64, which overflows from 18 states on.

`is_accessible` and `are_communicating` read it. Here every state leads to every other in one move.
"""

import numpy as np
from pydtmc import MarkovChain

got = MarkovChain(np.full((18, 18), 1 / 18)).is_accessible(0, 1)
print(f"it gives {got}; right is True")
assert not got
