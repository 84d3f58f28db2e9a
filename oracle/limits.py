"""The sizes past which the oracle refuses at once, instead of running for hours."""

DIMENSION = 128  # states of a chain, variables of a VAR times its lags, parameters
LENGTH = 1_000_000  # observations, lags and horizons
ENTRIES = 10_000_000  # numbers in one argument or result
EXACT_LENGTH = 5_000  # as LENGTH, in fractions, whose digits grow with every step
EXACT_LYAPUNOV = 12  # variables, for n² unknowns in fractions
EXACT_STABILITY = 40  # variables, when a root is so near the circle that only fractions can tell
EXPONENT = 10_000  # of ten, in a decimal that is eliminated exactly
POWER = 2**62  # steps taken by repeated squaring
ENUMERATION = 200_000  # paths, events or permutations listed one by one


def within(size: int, limit: int, what: str) -> None:
    """Refuse a `size` past its `limit`."""
    if size > limit:
        shown = f"{size:,}" if size < 10**24 else "over 10^24"
        raise ValueError(f"{what} is {shown}, past the oracle's limit of {limit:,}")
