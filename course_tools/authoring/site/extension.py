"""What the site adds to Sphinx: formulas, figures that open, and sections that editions share."""

import re
from typing import Any

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.logging import getLogger


def setup(app: Sphinx) -> None:
    # Browsers draw MathML themselves, so no script has to be fetched.
    app.add_html_math_renderer("mathml", (_inline_formula, None), (_displayed_formulas, None))
    app.add_post_transform(LinkFigures)


def jupyter_anchor(heading: str) -> str:
    return heading.replace(" ", "-").replace("%", "%25")  # as the parser leaves it in a link


def _mathml(latex: str, display: str) -> str:
    """Words become names, since a browser leaves no room round a sign between two texts."""
    mathml = convert(latex, display=display)
    return re.sub("<mtext>(.*?)</mtext>", r'<mi mathvariant="normal">\1</mi>', mathml)


def _inline_formula(writer: Any, node: nodes.Element) -> None:
    writer.body.append(_mathml(node.astext(), "inline"))
    raise nodes.SkipNode


def _displayed_formulas(writer: Any, node: nodes.Element) -> None:
    """Formulas that stand side by side are set apart, so that a phone can stack them."""
    formulas = (_mathml(formula, "block") for formula in node.astext().split(r"\qquad"))
    writer.body.append(f'<div class="formulas">{"".join(formulas)}</div>')
    raise nodes.SkipNode


class LinkFigures(SphinxPostTransform):
    """Sphinx links an image that has a size to its file, where a phone can enlarge it."""

    default_priority = 400

    def run(self, **options: Any) -> None:
        for image in self.document.findall(nodes.image):
            image.setdefault("scale", 100)


def share_section_ids(app: Sphinx, known: dict[str, list[str]]) -> None:
    """Give each page's sections the ids in `known`, or note their own there if it has none."""

    class ShareSectionIds(SphinxTransform):
        default_priority = 100  # before anything refers to a section

        def apply(self, **options: Any) -> None:
            document: Any = self.document
            sections = list(document.findall(nodes.section))
            own = [section["ids"][0] for section in sections]
            shared = known.setdefault(self.env.docname, own)
            if len(own) != len(shared):
                message = "%s has %d headings in English, and %d in translation"
                getLogger(__name__).warning(message, self.env.docname, len(shared), len(own))
                return
            for section, new in zip(sections, shared):
                section["ids"][0], document.ids[new] = new, section
            renamed, slugs = dict(zip(own, shared)), document.myst_slugs
            slugs |= {slug: (at, renamed[old], text) for slug, (at, old, text) in slugs.items()}

    app.add_transform(ShareSectionIds)
