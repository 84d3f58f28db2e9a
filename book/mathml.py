"""A Sphinx extension that writes formulas as MathML, which a browser shows without a script."""

import re

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from stochcheck.properties.framework.notation import plain

_LONG = 26  # characters, past which a formula may not fit across a phone


def _write(translator: HTML5Translator, node: nodes.math | nodes.math_block) -> None:
    inline = isinstance(node, nodes.math)
    # A prime is raised already, and is too small to see once it is made a superscript too.
    latex = node.astext().replace("'", r"\text{′}").replace(r"\bar ", r"\overline ")
    markup = convert(latex, display="inline" if inline else "block")
    markup = markup.replace("<mi>&#x000B1;</mi>", "<mo>&#x000B1;</mo>")  # ± is an operator
    markup = re.sub(r"<mi>(log|exp)</mi>", r'<mo lspace="0.15em" rspace="0.15em">\1</mo>', markup)
    if "\\" in markup:
        raise ValueError(f"no MathML for a macro in ${node.astext()}$")
    is_long = inline and len(plain(f"${node.astext()}$")) > _LONG
    translator.body.append(f'<span class="formula long">{markup}</span>' if is_long else markup)
    raise nodes.SkipNode


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the renderer."""
    app.add_html_math_renderer("mathml", (_write, None), (_write, None))
    return {"parallel_read_safe": True}
