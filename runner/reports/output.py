"""Writing the reports that were asked for."""

from collections.abc import Callable, Mapping
from pathlib import Path

from stochcheck.errors import UsageError
from stochcheck.reports import html, junit, markdown
from stochcheck.reports.document import Document
from stochcheck.stored import files

_PRECIOUS = (".py", ".r", ".m", ".toml")
_FORMATS: dict[str, Callable[[Document], str]] = {
    "json": files.as_json,
    "junit": junit.render,
    "markdown": markdown.render,
    "html": html.render,
}


def require_harmless(reports: Mapping[str, Path | None], known: Path | None = None) -> None:
    """Refuse, before any work, to write a report over another, over code or over known failures."""
    taken = [known.resolve()] if known else []
    for name, path in reports.items():
        if path is not None:
            if path.resolve() in taken or (path.suffix.lower() in _PRECIOUS and path.exists()):
                raise UsageError(f"--{name} would overwrite {path}: name another file")
            taken.append(path.resolve())


def write(document: Document, paths: Mapping[str, Path | None]) -> None:
    """Write each format that has a path."""
    for name, path in paths.items():
        if path is not None:
            files.write(path, _FORMATS[name](document))
