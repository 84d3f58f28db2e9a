"""With `implementation="scaling"`, an observation whose every density underflows is refused.

That takes about 39 standard deviations. The error recommends `"log"`, so the adapter declines.
"""

import numpy as np
from hmmlearn.hmm import GaussianHMM

model = GaussianHMM(1, implementation="scaling")
model.startprob_, model.transmat_ = np.ones(1), np.eye(1)
model.means_, model.covars_ = np.zeros((1, 1)), np.ones((1, 1))
try:
    score = model.score([[39.0]])
except ValueError as error:
    score = error
print(score, "- the log likelihood is -761.419")
assert "consider using implementation='log'" in str(score)
