"""Dealing other families out over the cases of one, so that every pair that fits is met."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from stochcheck.properties.models.axes import Family, Span
from stochcheck.properties.models.draw import Draw
from stochcheck.properties.models.tape import Place
from stochcheck.properties.operations.operation import Operation

T = TypeVar("T")

_SMALL = 12_000  # multiply-adds, for a case whose sizes are all usual
_CASES_PER_DEAL = 12  # a partner's weight is how often it comes in so many


@dataclass
class Hand:
    """The families of one case, and where its first choices lie in their ranges."""

    labels: list[Family]
    most: float  # work
    is_open: bool
    shares: dict[Place, float] = field(default_factory=dict)

    @property
    def allowance(self) -> float:
        """The work that its sizes may cost."""
        return self.most if any(isinstance(one.setting, Span) for one in self.labels) else _SMALL


@dataclass(frozen=True)
class Dealer:
    """Deals the families of an operation's model: all, or without `stress` the ordinary ones.

    `guests` are dealt too, though they are not of the model.
    """

    operation: Operation
    stress: bool
    draw: Draw
    guests: Sequence[Family] = ()

    def deal(
        self, own: Family | None, allowances: Sequence[float], alone: int = 0, density: float = 1
    ) -> list[Hand]:
        """A case of `own` for each allowance. The first few are `alone`."""
        model, owned = self.operation.model, [own] if own else []
        hands = [
            Hand((own and model.joined([], own, self.draw)) or [], most, position >= alone)
            for position, most in enumerate(allowances)
        ]
        every = [*model.families, *self.guests]
        fitting = [one for one in every if one.stress <= self.stress and one.fits(owned)]
        cards = self._cards(own, fitting, len(hands) - alone, density)
        if own and own.far:  # too few cases for every partner, so the seed picks
            self._slow_down(hands, fitting)
            cards = [(card, False) for card, _ in self._shuffled(cards)[: 2 * len(hands)]]
        for card, is_pure in cards:
            free = [hand for hand in self._shuffled(hands) if hand.is_open]
            for hand in sorted(free, key=lambda hand: len(hand.labels) * is_pure):
                if self._add(hand, card):
                    hand.is_open = not is_pure
                    break
        if own:
            for group in [hands] if own.far else [hands[:alone], hands[alone:]]:
                self._spread(own, group)
        return hands

    def _cards(
        self, own: Family | None, fitting: list[Family], count: int, density: float
    ) -> list[tuple[Family, bool]]:
        """Each partner as often as it is due, and whether it gets a case to itself.

        Methods change with size, and other partners can hide that. So every other size is pure.
        """
        cards, far = [], sum(one.far for one in self.operation.model.families)
        for one in fitting:
            times = max(1, count / _CASES_PER_DEAL)
            if self._is_costly(one):
                times = min(own.quota if own else 1, 2) / (far if one.far else 1)
            due = int(one.weight * times * density + self.draw.integer(0, 99) / 100)
            is_larger = isinstance(one.setting, Span) and one.setting.low > 4 and not one.far
            cards += [(one, bool(own) and is_larger and turn % 2 == 0) for turn in range(due)]
        return sorted(self._shuffled(cards), key=lambda card: not card[1])

    def _slow_down(self, hands: list[Hand], fitting: list[Family]) -> None:
        """Size and length tell most on a model that is slow to forget, and otherwise plain."""
        slow = [one for one in fitting if one.slow and one.stress == self.stress]
        for hand in hands[::-2]:
            for one in self._shuffled(slow) if hand.is_open else ():
                self._add(hand, one)
        hands[-1].is_open = False

    def _add(self, hand: Hand, new: Family) -> bool:
        """Whether a hand takes a family. It must fit, and cost no more than is allowed."""
        joined = self.operation.model.joined(hand.labels, new, self.draw)
        if not joined or joined == hand.labels:
            return False
        if self._least_work(joined) > max(hand.most, self._least_work(hand.labels)):
            return False
        hand.labels = joined
        return True

    def _spread(self, own: Family, hands: list[Hand]) -> None:
        """Even steps for its first two choices meet every variant, and the top of a range."""
        offset, name = self.draw.integer(70, 99) / 100, own.axis.name
        first = [(rank + offset) / len(hands) for rank in range(len(hands))]
        if isinstance(own.setting, Span) and not own.far:
            first[0] = 0  # so that a finding can say where in the span it starts
        # Far sizes rise with the allowance, and only the lower ones are rounded down.
        pairs = (first, first[::-1]) if own.far else (self._shuffled(first), self._shuffled(first))
        for hand, *shares in zip(hands, *pairs, strict=True):
            hand.shares = {(name, at): share for at, share in enumerate(shares)}
        if own.far:  # the last spends all on its own size
            low = {(axis.name, 0): 0.3 for axis in self.operation.model.sizes}
            hands[-1].shares |= low | {(name, 0): 0.999}

    def _least_work(self, labels: list[Family]) -> float:
        spans = self.operation.model.spans(labels)
        return self.operation.work_at({axis.name: span.low for axis, span in spans.items()})

    def _is_costly(self, family: Family) -> bool:
        if not isinstance(span := family.setting, Span):
            return False
        return self._least_work([replace(family, setting=Span(span.high, span.high))]) > _SMALL

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[at] for at in self.draw.permutation(len(items))]
