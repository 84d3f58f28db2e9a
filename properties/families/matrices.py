"""Square matrices with chosen eigenvalues, and the loadings that go with them."""

import numpy as np

from stochcheck.oracle.arithmetic import Array, Number, eye, ones, ratio, zeros
from stochcheck.properties.families.conditions import Condition, Has
from stochcheck.properties.families.draw import Draw

ROOTS = (
    Condition("negative-roots", "roots", "every eigenvalue is negative"),
    Condition("complex-roots", "roots", "eigenvalues in complex pairs"),
    Condition("repeated-roots", "roots", "a repeated eigenvalue with too few eigenvectors"),
    Condition("zero-roots", "roots persistence", "a singular, nilpotent or zero matrix"),
    Condition("triangular", "shape", "a triangular or diagonal matrix"),
    Condition(
        "companion", "shape", "stacked lags, with shocks and series that each touch one state"
    ),
    Condition("normal", "shape", "orthogonal eigenvectors, as a symmetric matrix has"),
)
SIZES = (
    Condition("scalar", "size roots shape loading units", "a single variable"),
    Condition("large", "size bulk", "10 to 13 variables"),
    Condition("very-large", "size", "21 to 23 variables", alone=True),
)
NEAR_UNIT = Condition("near-unit", "persistence", "a root of modulus 0.99 to 0.999999", True)
NON_NORMAL = Condition("non-normal", "shape", "powers grow a long way before they decay", True)
GRADED = Condition(
    "graded",
    "",
    "some variables act on the others only through entries near 1e-9",
    True,
    alone=True,
)
UNSTABLE = (
    Condition("unit-root", "persistence", "an eigenvalue on the unit circle"),
    Condition("explosive", "persistence", "an eigenvalue outside the unit circle"),
    Condition("all-but-unit", "persistence", "a root of 1 - 1e-9 or nearer", True, alone=True),
)

_REAL_ROOTS = (5, -5, 2, 8, -3, 9, -8, 7, -1, 3, -9, 6)  # in tenths
_DIRECTIONS = ((0, 100), (60, 80), (-60, 80), (80, 60), (96, 28), (-96, 28))  # on the circle, in %


def dimension(draw: Draw, has: Has) -> int:
    """The number of variables."""
    if "scalar" in has:
        return 1
    if "large" in has:
        return draw.integer(10, 13, shrinks_to=2)
    if "very-large" in has:
        return draw.integer(21, 23, shrinks_to=2)
    return draw.choice([2, 2, 3, 3, 3, 4, 4, 5, 6])


def square(draw: Draw, has: Has, n: int) -> Array:
    """A matrix that is stable unless `has` says otherwise.

    It starts block triangular, with its eigenvalues on show, and then changes basis.
    """
    if "companion" in has:
        return _companion(draw, has, n)
    if "graded" in has or (
        "zero-roots" in has and not has & {"normal", "non-normal"} and draw.flag()
    ):
        has |= {"triangular"}
    A, block_of = zeros(n, n), np.zeros(n, dtype=int)
    first = 0
    for block in _blocks(draw, has, n):
        last = first + len(block)
        A[first:last, first:last], block_of[first:last] = block, first
        first = last
    if "normal" in has:
        return _rotated(draw, A)
    if "triangular" in has and "graded" not in has and draw.flag(4):
        return A
    couplings = draw.tenths(n, n, bound=max(1, min(8, 20 // n)))
    if "non-normal" in has:
        couplings[0] = draw.tenths(n, nonzero=True) * draw.choice([10, 30, 100])
    if "graded" in has and draw.in_turn([True, False]):  # then it looks diagonal
        couplings = zeros(n, n)
        couplings[: n // 2, n // 2 :] = draw.tenths(n // 2, n - n // 2, nonzero=True)
    A = np.where(block_of[:, None] < block_of, couplings, A)
    if "triangular" in has:
        return A if "graded" in has else draw.choice([A, A.T])
    return sheared(draw, A)


def _companion(draw: Draw, has: Has, n: int) -> Array:
    """An autoregression of at most four lags, whose last is then passed down a chain of delays."""
    polynomial = lag_polynomial(draw, has, min(n, 4))
    A = np.eye(n, k=-1, dtype=object) * ratio(1)
    A[0, : len(polynomial) - 1] = -polynomial[1:]
    return A


def lag_polynomial(draw: Draw, has: Has, order: int) -> Array:
    """1 - phi[0] z - ..., as a product of one factor per real root or complex pair."""
    polynomial = ones(1)
    for block in _blocks(draw, has, order):
        if len(block) > 1 and block[1, 0] != 0:
            factors = [[ratio(1), -block.trace(), block[0, 0] ** 2 + block[1, 0] ** 2]]
        else:
            factors = [[ratio(1), -root] for root in block.diagonal()]
        for factor in factors:
            polynomial = np.convolve(polynomial, np.array(factor))
    return polynomial


def _blocks(draw: Draw, has: Has, n: int) -> list[Array]:
    """The diagonal blocks that hold n eigenvalues. Only the first can reach the unit circle."""
    found = [_block(draw, has, n, _leading_modulus(draw, has))]
    while room := n - sum(map(len, found)):
        found.append(_block(draw, has, room, None))
    return found


def _leading_modulus(draw: Draw, has: Has) -> Number | None:
    if "near-unit" in has:
        # Rounding moves a repeated root far, and must not move it across the circle.
        crowded = has & {"repeated-roots", "non-normal"}
        digits = [2, 3] if crowded else [3, 4] if "very-long" in has else [2, 4, 3, 6]
        return 1 - ratio(1, 10 ** draw.in_turn(digits))
    if "all-but-unit" in has:
        return 1 - ratio(1, 10 ** draw.in_turn([9, 11]))
    if "unit-root" in has:
        return ratio(1)
    if "explosive" in has:
        return ratio(draw.choice([101, 102] if "long" in has else [110, 150, 101]), 100)
    if has & {"long", "very-long"} and "zero-roots" not in has:
        return ratio(draw.choice([95, 98]), 100)  # so that something is left at a long horizon
    return None


def _block(draw: Draw, has: Has, room: int, modulus: Number | None) -> Array:
    """A real root, a complex pair or a Jordan block, of at most `room` rows."""
    root = ratio(draw.choice(_REAL_ROOTS), 10)
    if modulus is not None:
        root = modulus if root > 0 or draw.flag() else -modulus
    if "negative-roots" in has:
        root = -abs(root)
    if "zero-roots" in has and not draw.flag(6):
        root = ratio(0)
    plain = has & {"negative-roots", "repeated-roots", "zero-roots", "triangular", "normal"}
    if room > 1 and ("complex-roots" in has or (not plain and draw.flag(4))):
        cosine, sine = (ratio(part, 100) for part in draw.choice(_DIRECTIONS))
        return np.array([[cosine, -sine], [sine, cosine]]) * abs(root)
    size = min(room, 3 if abs(root) < ratio(8, 10) else 2) if "repeated-roots" in has else 1
    link = 0 if "normal" in has else ratio(1, 2)
    return eye(size) * root + np.eye(size, k=1, dtype=object) * link


def sheared(draw: Draw, A: Array) -> Array:
    """A in another basis, reached by adding half of one variable to another: nothing rounds."""
    n, A = len(A), A.copy()
    for i in range(n if n > 1 else 0):
        j = (i + draw.integer(1, n - 1)) % n
        weight = ratio(draw.choice([0, 1, -1, 1, -1]), 2)
        A[i] += weight * A[j]
        A[:, j] -= weight * A[:, i]
    order = draw.permutation(n)
    return A[np.ix_(order, order)]


def _rotated(draw: Draw, A: Array) -> Array:
    turn = np.array([[ratio(3, 5), ratio(-4, 5)], [ratio(4, 5), ratio(3, 5)]])
    for i in range(1, len(A)):
        pair = [draw.integer(0, i - 1), i]
        A[pair] = turn @ A[pair]
        A[:, pair] = A[:, pair] @ turn.T
    return A


def invertible(draw: Draw, n: int) -> Array:
    """A well-conditioned matrix with no symmetry, whose determinant may be negative."""
    M = draw.tenths(n, n, bound=max(1, 12 // n)) / (1 if n <= 12 else 2)
    np.fill_diagonal(M, [draw.choice([1, -1]) * ratio(draw.integer(15, 25), 10) for _ in M])
    return M[draw.permutation(n)]
