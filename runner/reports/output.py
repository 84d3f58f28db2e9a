"""Writing the reports that were asked for."""

from collections.abc import Callable, Mapping
from pathlib import Path

from stochcheck.errors import UsageError
from stochcheck.reports import html, junit, markdown
from stochcheck.reports.document import Document
from stochcheck.stored import files

_FORMATS: dict[str, Callable[[Document], str]] = {
    "json": files.as_json,
    "junit": junit.render,
    "markdown": markdown.render,
    "html": html.render,
}


def require_distinct(*paths: Path | None) -> None:
    """Refuse, before any work, to write two things to one file or a report over an input."""
    resolved = [path.resolve() for path in paths if path]
    for path in resolved:
        if resolved.count(path) > 1:
            raise UsageError(f"{path} is named twice, and one use would overwrite the other")


def write(document: Document, paths: Mapping[str, Path | None]) -> None:
    """Write each format that has a path."""
    for name, path in paths.items():
        if path is not None:
            files.write(path, _FORMATS[name](document))
