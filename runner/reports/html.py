"""A report as one HTML file that needs no network and runs no script."""

import math
from typing import Any

import jinja2

from stochcheck.reports import text
from stochcheck.reports.document import Document

_LOWEST, _HIGHEST = -6, 12  # powers of ten of error over allowance; others sit on the edge
_LEFT, _WIDTH, _ROW = 250, 560, 22


def render(document: Document) -> str:
    """The page."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("stochcheck"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    template = environment.get_template("report.html.jinja")
    return template.render(report=document, text=text, grids=_grids(document), plot=_plot(document))


def _grids(document: Document) -> list[dict[str, Any]]:
    """One grid per subject, such as `chain`, since those share most of their families."""
    by_subject: dict[str, list[Document]] = {}
    for operation in document["operations"]:
        by_subject.setdefault(operation["operation"].split(".")[0], []).append(operation)
    numbers = {(f["label"], f["family"]): n for n, f in enumerate(document["findings"], start=1)}
    grids = []
    for operations in by_subject.values():
        columns = {f["name"]: f for operation in operations for f in operation["families"]}
        rows = [
            (
                operation,
                {f["name"]: f | {"finding": numbers.get((operation["label"], f["name"]))}
                 for f in operation["families"]},
            )
            for operation in operations
        ]  # fmt: skip
        grids.append({"columns": sorted(columns.values(), key=lambda f: f["stress"]), "rows": rows})
    return grids


def _x(power: float) -> float:
    clipped = min(max(power, _LOWEST), _HIGHEST)
    return round(_LEFT + _WIDTH * (clipped - _LOWEST) / (_HIGHEST - _LOWEST), 1)


def _plot(document: Document) -> dict[str, Any]:
    """A strip of dots for each operation, or for each family if there is only one operation."""
    operations = document["operations"]
    strips = [(operation["label"], operation["families"]) for operation in operations]
    if len(operations) == 1:
        strips = [(family["name"], [family]) for family in operations[0]["families"]]
    rows: list[dict[str, Any]] = []
    for label, families in strips:
        dots = {
            (_x(math.log10(ratio) if ratio else _LOWEST), ratio > 1, family["name"])
            for family in families
            for ratio in (float(error) / allowance for error, allowance in family["points"])
        }
        if dots:
            rows.append({"label": label, "y": _ROW * (len(rows) + 1), "dots": sorted(dots)})
    return {
        "rows": rows,
        "ticks": [(_x(power), power) for power in range(_LOWEST, _HIGHEST + 1, 3)],
        "left": _LEFT,
        "right": _LEFT + _WIDTH,
        "bottom": _ROW * (len(rows) + 1),
    }
