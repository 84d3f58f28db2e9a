"""`period` raises for a reducible chain that has a periodic class.

It is documented for any chain, and has a branch for this case. Before that, `is_aperiodic` calls
NetworkX, which refuses a graph that is not strongly connected.
"""

from pydtmc import MarkovChain

try:
    got = MarkovChain([[0, 1, 0], [1, 0, 0], [0.3, 0.3, 0.4]]).period
except Exception as error:
    got = error
print(f"it gives {got!r}; right is 2")
assert "not strongly connected" in str(got)
