"""`csgraph` drops the small weights of a dense array.

It documents 0, infinity and NaN as the non-edges, but it also drops weights up to 1e-8
(https://github.com/scipy/scipy/issues/18051). Sparse input keeps them.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components

got, _ = connected_components(np.array([[0.5, 0.5], [1e-9, 1 - 1e-9]]), connection="strong")
print(f"it gives {got} classes; right is 1")
assert got == 2
