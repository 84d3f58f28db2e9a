"""`shortest_path` finds no path of two steps or more in a dense array in Fortran order.

It takes any array_like, and picks Floyd-Warshall for a dense graph. That routine needs C order. Its
error is printed and ignored, so the edges come back as if they were the distances. A transposed
array is in Fortran order.
"""

import numpy as np
from scipy.sparse.csgraph import shortest_path

line = np.array([[0.0, 1, 0], [1, 0, 1], [0, 1, 0]])
got = shortest_path(line.T)[0, 2]
print(f"it gives {got}; right is 2")
assert got != 2
