"""The search, by Hypothesis, for a model on which a theorem fails."""

from collections.abc import Callable
from typing import Any, TypeVar

import hypothesis
from hypothesis import strategies as st

from stochcheck.properties.families.draw import Draw
from stochcheck.properties.framework.claims import show
from stochcheck.properties.framework.statements import Counterexample, Theorem

T = TypeVar("T")

EXAMPLES = {"quick": 8, "default": 30, "deep": 200}


def strategy(model: Callable[[Draw], T]) -> st.SearchStrategy[T]:
    """A model as a Hypothesis strategy."""

    @st.composite
    def models(draw: st.DrawFn) -> T:
        return model(Draw(lambda low, high: draw(st.integers(low, high))))

    return models()


def verify(
    item: Theorem | Counterexample, seed: int = 0, profile: str = "default", shrink: bool = True
) -> int:
    """Check `item` on the oracle, and return the number of models that it held on."""
    if isinstance(item, Counterexample):
        item.check()
        return 1
    held = 0

    @hypothesis.seed(f"{seed} {item.id}")
    @hypothesis.settings(
        parent=hypothesis.settings.get_profile("default"),
        max_examples=EXAMPLES[profile],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
        phases=[hypothesis.Phase.generate, *([hypothesis.Phase.shrink] if shrink else [])],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy(item.draw))
    def holds(drawn: dict[str, Any]) -> None:
        nonlocal held
        try:
            held += bool(item.check(drawn))
        except Exception as failure:
            failure.add_note(f"{item.id}: {item.statement}")
            for name, value in drawn.items():
                failure.add_note(f"{name}: {show(value)}")
            raise

    holds()
    if not held:
        raise AssertionError(f"{item.id} claimed nothing on any model")
    return held
