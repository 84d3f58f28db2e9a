"""`decode` and `predict` move the chain once before the first symbol.

They document `initial_status` as "the initial state", and in `simulate` the initial state emits the
first symbol. In 8.7.0, Viterbi's method also counts that symbol twice, before and after the move.
"""

import numpy as np
from pydtmc import HiddenMarkovModel

model = HiddenMarkovModel(np.full((2, 2), 0.5), np.array([[0.9, 0.1], [0.1, 0.9]]))
got = np.exp(model.decode([0, 0], initial_status=0)[0])
print(f"it gives a likelihood of {got:.2f}; right is 0.45")
assert np.isclose(got, 0.25)
