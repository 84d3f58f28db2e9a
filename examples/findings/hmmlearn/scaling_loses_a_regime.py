"""With `implementation="scaling"`, a regime whose probability underflows is lost for good.

If no other regime leads to it, it stays at 0 even when later data favour it. There is no error or
warning. The docs present scaling as a faster way to the results of the default, `"log"`.
"""

import numpy as np
from hmmlearn.hmm import GaussianHMM

scores = {}
for implementation in ("scaling", "log"):
    model = GaussianHMM(2, implementation=implementation)
    model.startprob_, model.transmat_ = np.array([0.5, 0.5]), np.eye(2)
    model.means_, model.covars_ = np.array([[0.0], [39.0]]), np.ones((2, 1))
    scores[implementation] = model.score([[0], [30], [30]])
print(scores["scaling"], "should be -844.95, and the default gives", scores["log"])
assert scores["scaling"] < -900
