"""`MarkovChain` takes a stored zero of a sparse matrix for a possible move.

Its module documents an edge "if and only if P[i, j] > 0", but `DiGraph` keeps every stored entry.
The classes, the period and the stationary distributions are then wrong too. Calling
`eliminate_zeros` first avoids it.
"""

from quantecon import MarkovChain
from scipy.sparse import csr_matrix

identity = csr_matrix(([1.0, 0.0, 0.0, 1.0], [0, 1, 0, 1], [0, 2, 4]))
got = MarkovChain(identity).is_irreducible
print(f"it gives {got}; right is False")
assert got
