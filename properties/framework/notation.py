"""Text with LaTeX between dollar signs, as a terminal can show it."""

import re


def plain(text: str) -> str:
    """`text` with each formula in Unicode."""
    from pylatexenc.latex2text import LatexNodes2Text

    converter = LatexNodes2Text()
    return re.sub(r"\$([^$]+)\$", lambda match: converter.latex_to_text(match[0]), text)
