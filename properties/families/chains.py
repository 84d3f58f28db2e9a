"""Finite chains, built class by class so that every structure arises on purpose."""

from dataclasses import dataclass

import numpy as np

from stochcheck.oracle.arithmetic import Array, eye, ratio, zeros
from stochcheck.properties.families.conditions import SCALES, Condition, Has, scale, some_of
from stochcheck.properties.families.draw import Draw, Model

PATTERNS = (
    Condition("zeros", "pattern", "many moves are impossible"),
    Condition("periodic", "pattern mixing", "closed classes with periods from 2 up"),
    Condition("cycles", "pattern", "one long cycle, perhaps with a short cut; no state stays put"),
    Condition("special", "pattern", "equal rows, or a symmetric or doubly stochastic matrix"),
    Condition("transient", "transient", "some states are left for ever"),
)
REDUCIBLE = Condition("reducible", "classes", "several closed classes, some of one state")
SIZES = (
    Condition("one-state", "size pattern transient classes mixing", "a single state"),
    Condition("large", "size", "10 to 14 states"),
    Condition(
        "very-large", "size", "33 to 54 states", alone=True, except_with=("cycles", "slow-mixing")
    ),
)
MIXING = (
    Condition("slow-mixing", "mixing", "the chain moves once in 1e3 to 1e10 steps", True),
    Condition("nearly-decomposable", "mixing", "two groups joined by moves of 1e-3 to 1e-8", True),
    Condition("rare-moves", "mixing", "some moves have probability 1e-9 to 1e-200", True),
    Condition("nearly-periodic", "mixing pattern", "only a rare pause breaks the period", True),
)
UNDERFLOW = Condition("underflow", "mixing", "any two moves together are below 1e-308", True)
FLAT = Condition("flat", "scale", "values that are all equal, or all 0 but one", alone=True)
VALUES = (
    FLAT,
    *SCALES,
    Condition("offset", "scale", "values near 1e6 that differ by about 1", True),
)


@dataclass(frozen=True)
class Chain:
    """A transition matrix, a law for the start, and a function of the state."""

    P: Array
    q0: Array
    f: Array


def chains(*always: str, one_class: bool = False, states: int = 4) -> Model[Chain]:
    """For theorems: small chains of every structure, with the conditions `always`."""
    conditions = PATTERNS if one_class else (*PATTERNS, REDUCIBLE)

    def model(draw: Draw) -> Chain:
        has = some_of(draw, conditions, *always)
        return chain(draw, has, draw.integer(_fewest_states(has), max(states, _fewest_states(has))))

    return model


def chain(draw: Draw, has: Has, k: int | None = None) -> Chain:
    """A chain with the conditions `has`. Without "reducible" it has one closed class."""
    P = transition(draw, has, k or state_count(draw, has))
    f = draw.tenths(len(P), bound=30) * scale(draw, has) + (10**6 if "offset" in has else 0)
    if "flat" in has:
        f = draw.in_turn([0 * f + f[0], eye(len(P))[0], 0 * f])
    return Chain(P, start(draw, len(P)), f)


def start(draw: Draw, k: int) -> Array:
    """A law on k states, which one time in three leaves some out."""
    return _law_on(draw, draw.subset(range(k)) if draw.flag(3) else list(range(k)), k)


def _fewest_states(has: Has) -> int:
    return 2 + ("transient" in has and bool(has & {"reducible", "periodic", "cycles"}))


def state_count(draw: Draw, has: Has) -> int:
    """The number of states."""
    least = _fewest_states(has)
    if "one-state" in has:
        return 1
    if "large" in has:
        return draw.integer(10, 14, shrinks_to=least)
    if "very-large" in has:
        return draw.integer(*draw.in_turn([(33, 36), (51, 54)]), shrinks_to=least)
    more = 2 * ("reducible" in has) + ("transient" in has) + 2 * (has >= {"reducible", "periodic"})
    return max(least, draw.choice([2, 3, 3, 4, 4, 5, 6, 7]) + more)


def transition(draw: Draw, has: Has, k: int) -> Array:
    """A transition matrix on k states, which are then relabelled."""
    transient = 0
    if has == {"reducible"} and k >= 4 and draw.flag():
        has |= {"transient"}  # where it ends up is then a question
    if "transient" in has:
        most = min(k - _fewest_states(has) + 1, k - 1, k // 2 + 1)
        transient = draw.integer(min(most, 1 + ("reducible" in has)), most)
    sizes = [k - transient]
    if "reducible" in has:
        sizes = _split(draw, k - transient, draw.integer(2, min(3, k - transient)))
        if "periodic" in has and k - transient >= 5:
            # Neither period divides the other, so the least common multiple is not the largest.
            first = draw.choice([size for size in (2, 3, 4) if 2 * size < k - transient])
            sizes = [first, first + 1, *filter(None, [k - transient - 2 * first - 1])]
    order = draw.permutation(k)
    entries = draw.for_entries(k * k)
    P, first = zeros(k, k), 0
    for size in sizes:
        P[first : first + size, first : first + size] = _closed_class(entries, has, size)
        first += size
    style = draw.in_turn(["anywhere", draw.choice(["sparse", "ring"])]) if transient else ""
    for state in range(first, k):
        # Each has a move to an earlier state, and so a way out, however long.
        ahead = {entries.choice([entries.integer(0, state - 1), state - 1])}
        others = {entries.integer(0, k - 1) for _ in range(entries.integer(0, 3))}
        if style == "ring":  # looks closed from every state but one
            ahead, others = {state - 1}, {k - 1} if state == first else set()
        elif style == "anywhere":
            others = set(range(k))
        P[state] = _law_on(entries, sorted(ahead | others), k)
    return _slowed(draw, has, P)[np.ix_(order, order)]


def _split(draw: Draw, total: int, parts: int) -> list[int]:
    sizes = [1] * parts
    for _ in range(total - parts):
        sizes[draw.integer(0, parts - 1)] += 1
    return sizes


def _law_on(draw: Draw, support: list[int], k: int) -> Array:
    law = zeros(k)
    law[support] = draw.law(len(support))
    return law


def _closed_class(draw: Draw, has: Has, k: int) -> Array:
    states = list(range(k))
    following = [(state + 1) % k for state in states]
    if "special" in has:
        law, kind = draw.law(k), draw.choice(["equal rows", "circulant", "symmetric"])
        circulant = np.array([np.roll(law, state) for state in states])
        options = {"equal rows": np.array([law] * k), "circulant": circulant}
        return options.get(kind, (circulant + circulant.T) / 2)
    if has & {"periodic", "nearly-periodic"} and k > 1:
        period = k if "reducible" in has and k <= 5 else draw.integer(2, k)
        supports = [states[(state + 1) % period :: period] for state in states]
    elif "cycles" in has:
        supports = [[state] for state in following]
        if k > 2 and not draw.flag(4):
            supports[-1].append(draw.integer(1, k - 2))
    elif "zeros" in has:
        supports = [sorted({state, *(draw.choice(states) for _ in "ab")}) for state in following]
        if draw.flag(3):  # a walk between neighbours, whose ends are far apart
            supports = [states[max(state - 1, 0) : state + 2] for state in states]
    else:
        supports = [states] * k
    return np.array([_law_on(draw, support, k) for support in supports])


def _slowed(draw: Draw, has: Has, P: Array) -> Array:
    """Make some moves rare. What they lose stays put, or goes to the row's likeliest move."""
    k = len(P)
    if "nearly-periodic" in has:
        pause = ratio(1, 10 ** draw.in_turn([3, 13, 5, 9, 17]))
        return (1 - pause) * P + pause * eye(k)
    if "slow-mixing" in has:
        weakened = ~np.eye(k, dtype=bool)
        digits = draw.in_turn([3, 10] if "very-long" in has else [3, 5, 4, 7])
    elif "nearly-decomposable" in has:
        group = np.arange(k) < draw.integer(1, k - 1)
        weakened, digits = group[:, None] != group, draw.in_turn([3, 6, 4, 8])
    elif "underflow" in has:
        weakened, digits = ~np.eye(k, dtype=bool), 200
    elif "rare-moves" in has:
        # Every way into one state, or out of it, so that the structure hangs on the rare moves.
        state = np.arange(k) == draw.integer(0, k - 1)
        weakened = draw.in_turn([np.outer(~state, state), np.outer(state, ~state)])
        digits = draw.in_turn([9, 17, 13, 200, 30])
    else:
        return P
    kept = np.where(weakened, zeros(k, k), P)
    receiver = [row.argmax() if row.any() else state for state, row in enumerate(kept)]
    rare = (P - kept) * ratio(1, 10**digits)
    return kept + rare + eye(k)[receiver] * (1 - (kept + rare).sum(axis=1))[:, None]
