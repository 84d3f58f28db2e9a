"""Every link in a built site must lead somewhere, and no page may load from the network."""

from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class _Page(HTMLParser):
    def __init__(self, file: Path) -> None:
        super().__init__()
        self.anchors = {""}
        self.targets: set[tuple[str, str]] = set()
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name == "id" and value:
                self.anchors.add(value)
            elif name in ("href", "src") and value:
                self.targets.add((tag, value))


def problems(site: Path) -> Iterator[str]:
    """One line for each fault. A link to another site is allowed, and is not followed."""
    site = site.resolve()
    pages = {file: _Page(file) for file in sorted(site.rglob("*.html"))}
    for file, page in pages.items():
        for tag, target in sorted(page.targets):
            url, where = urlsplit(target), f"{file.relative_to(site)}: {target}"
            if url.scheme or url.netloc:
                if tag != "a" and url.scheme != "data":
                    yield f"{where} would be loaded from the network"
                continue
            found = (file.parent / unquote(url.path)).resolve() if url.path else file
            if not (found.is_file() and found.is_relative_to(site)):
                yield f"{where} is no file of the site"
            elif found in pages and unquote(url.fragment) not in pages[found].anchors:
                yield f"{where} names no anchor"
