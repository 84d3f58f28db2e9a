"""The hypotheses of the identification formulas."""

import pytest

from stochcheck.oracle import identification

SINGULAR = [[1, 2], [2, 4]]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (identification.reduction, (SINGULAR, SINGULAR), "full column rank"),
        (identification.rotate, (SINGULAR, SINGULAR, [[1, 1], [0, 1]]), "must be orthogonal"),
        (identification.cholesky_rotation, (SINGULAR,), "B is singular"),
    ],
)
def test_bad_input_is_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
