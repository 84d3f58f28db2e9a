import math
from fractions import Fraction as F

import pytest

from stochcheck.oracle import regime

P = [[F(1, 2), F(1, 2)], [F(1, 4), F(3, 4)]]
EVEN, LOW, HIGH = [F(1, 2), F(1, 2)], [F(3, 4), F(1, 4)], [F(1, 4), F(3, 4)]


def test_three_steps_of_the_filter():
    result = regime.forward(P, EVEN, [LOW, HIGH, LOW])
    assert result.predicted[3].tolist() == [F(341, 872), F(531, 872)]
    assert math.prod(result.evidence) == F(109, 1024)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (regime.second_moment, ([1, 1],), "sums to 2"),
        (regime.joint, (P, EVEN, [1, -1]), "not be negative"),
        (regime.joint_given_state, (P, LOW, 2), "from 0 to 1"),
        (regime.forward, (P, [1, 0], [[0, 1]]), "zero likelihood"),
    ],
)
def test_bad_input_is_refused(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
