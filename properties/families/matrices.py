"""Square matrices with chosen eigenvalues, and the loadings that go with them."""

import numpy as np

from stochcheck.oracle.arithmetic import Array, Number, diag, eye, ones, ratio, zeros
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
CLOSE = Condition("close-roots", "roots", "two roots 1e-3 to 1e-7 apart", True, minor=True)
SMALL = Condition(
    "small-roots", "roots", "roots of 1e-2 to 1e-9 beside ordinary ones", True, minor=True
)
PLAIN = (
    Condition("diagonal", "shape roots", "a diagonal matrix", except_with=("long",), minor=True),
    Condition(
        "patterned",
        "shape roots",
        "a cycle, a line of delays, equal entries, blocks or a 1 on the diagonal",
        except_with=("large",),
        minor=True,
    ),
    Condition(
        "persistent",
        "shape roots persistence",
        "every root lies between 0.9 and 0.99",
        except_with=("very-long",),
        minor=True,
    ),
    Condition(
        "nearly-plain",
        "shape roots persistence loading",
        "within 3e-6 of a symmetric or diagonal model",
        stress=True,
        alone=True,
    ),
)
SIZES = (
    Condition("scalar", "size roots shape loading units", "a single variable"),
    Condition("large", "size bulk", "10 to 13 variables"),
    Condition("very-large", "size", "17 to 23 variables, or up to 68 if that is cheap", alone=True),
)
NEAR_UNIT = Condition("near-unit", "persistence", "a root of modulus 0.99 to 0.999999", True)
NON_NORMAL = Condition("non-normal", "shape", "powers grow a long way before they decay", True)
GRADED = Condition(
    "graded",
    "",
    "some variables act on the others only through entries near 1e-9, 1e-13 or 1e9",
    True,
    alone=True,
)
FAINT = Condition(
    "faint", "", "a persistent part with its own shocks is 1e-9 of the rest", True, alone=True
)
UNSTABLE = (
    Condition("unit-root", "persistence", "an eigenvalue on the unit circle"),
    Condition("explosive", "persistence", "an eigenvalue outside the unit circle"),
    Condition("all-but-unit", "persistence", "a root of 1 - 1e-9 or nearer", True, alone=True),
)

_REAL_ROOTS = (5, -5, 2, 8, -3, 9, -8, 7, -1, 3, -9, 6)  # in tenths
_DIRECTIONS = ((0, 100), (60, 80), (-60, 80), (80, 60), (96, 28), (-96, 28))  # on the circle, in %


def dimension(draw: Draw, has: Has, most: int = 23) -> int:
    """The number of variables. `most` is as many as the operation can afford."""
    if "scalar" in has:
        return 1
    if "large" in has:
        return draw.integer(10, 13, shrinks_to=2)
    if "very-large" in has:
        return draw.integer(*draw.in_turn([(17, 18), (most, most)]), shrinks_to=2)
    return draw.choice([2, 2, 3, 3, 3, 4, 4, 5, 6])


def square(draw: Draw, has: Has, n: int) -> Array:
    """A matrix that is stable unless `has` says otherwise.

    It starts block triangular, with its eigenvalues on show, and then changes basis.
    """
    if "companion" in has:
        return _companion(draw, has, n)
    if has & {"diagonal", "faint"}:
        return _diagonal(draw, has, n)
    if "persistent" in has:
        return _rotated(draw, diag(np.array([ratio(draw.integer(90, 99), 100) for _ in range(n)])))
    if "patterned" in has and n > 1:
        return _patterned(draw, has, n)
    if "nearly-plain" in has:
        return nudged(draw, square(draw, frozenset([draw.in_turn(["normal", "diagonal"])]), n))
    if "graded" in has or (
        "zero-roots" in has and not has & {"normal", "non-normal"} and draw.flag()
    ):
        has |= {"triangular"}
    if has == {"repeated-roots", "long"}:  # or rounding would part the eigenvectors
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


def nudged(draw: Draw, M: Array) -> Array:
    """M with each entry changed by up to 3e-6 of itself, which `allclose` does not see."""
    return M * (1 + draw.tenths(*M.shape, bound=3, nonzero=True) / 10**5)


def _diagonal(draw: Draw, has: Has, n: int) -> Array:
    roots = np.array([block[0, 0] for block in _blocks(draw, has | {"triangular"}, n)])
    if n > 1 and "faint" not in has:  # the fastest root is far from the slowest, or all are equal
        roots[-1] = ratio(1, 100)
        roots = roots[0] * ones(n) if draw.flag(5) else roots
    return diag(roots)


def _patterned(draw: Draw, has: Has, n: int) -> Array:
    modulus = _leading_modulus(draw, has) or ratio(draw.choice([8, 6, 9]), 10)
    pattern = draw.in_turn(["cycle", "delays", "one on the diagonal", "equal entries", "blocks"])
    if pattern == "delays" and not has & {one.name for one in UNSTABLE}:
        return np.eye(n, k=-1, dtype=object) * ratio(1)
    if pattern == "cycle":
        return np.roll(eye(n), 1, axis=1) * modulus
    if pattern == "equal entries":
        return ones(n, n) * modulus / n
    A = zeros(n, n)
    A[:2, :2] = [[ratio(1), -(modulus**2)], [ratio(1), ratio(0)]]
    if n > 2:
        A[2:, 2:] = square(draw, frozenset(), n - 2)
    if pattern == "blocks":
        order = draw.permutation(n)
        return A[np.ix_(order, order)]
    A[:2, 2:] = draw.tenths(2, n - 2, bound=3)
    return A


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
        crowded = has & {"repeated-roots", "close-roots", "non-normal"}
        digits = [2, 3] if crowded else [3, 4] if "very-long" in has else [2, 4, 3, 6]
        return 1 - ratio(1, 10 ** draw.in_turn(digits))
    if "faint" in has:
        return 1 - ratio(1, 10 ** draw.in_turn([2, 3]))
    if "all-but-unit" in has:
        return 1 - draw.in_turn([ratio(1, 10**9), ratio(3, 10**11), ratio(1, 10**13)])
    if "unit-root" in has:
        return ratio(1)
    if "explosive" in has:
        return ratio(draw.choice([101, 102] if "long" in has else [110, 150, 101]), 100)
    if has & {"long", "very-long"} and "zero-roots" not in has:
        return ratio(draw.in_turn([95, 98]), 100)  # so that something is left at a long horizon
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
    if "small-roots" in has and modulus is None and not draw.flag(4):
        root /= 10 ** draw.choice([2, 4, 6, 9])
    if "close-roots" in has and room > 1:
        other = root * (1 - ratio(1, 10 ** draw.in_turn([4, 7, 3, 5])))
        return np.array([[root, ratio(0 if "normal" in has else 1, 2)], [ratio(0), other]])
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
