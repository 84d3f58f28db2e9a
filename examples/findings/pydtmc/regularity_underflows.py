"""`is_regular` looks for zeros in a power of P, where a product of rare moves underflows.

Long chains meet this with far larger moves than these. `is_ergodic` uses the graph, and is right.
"""

from pydtmc import MarkovChain

got = MarkovChain([[1, 5e-163, 5e-163], [0, 1, 1e-162], [1e-162, 0, 1]]).is_regular
print(f"it gives {got}; right is True")
assert not got
