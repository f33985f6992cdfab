"""Sphinx's own search, made to read Chinese and to find sections. `search.js` is the other half.

Chinese is indexed by pairs of characters. A segmenter's dictionary would lack many of Taiwan's
terms, and would have to agree with the browser's on where each word ends.
"""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

_HAN = re.compile("[\u3400-\u9fff]+")


class EnglishAndChinese(SearchEnglish):
    lang = "course"

    def split(self, input: str) -> list[str]:
        runs = _HAN.findall(input)
        pairs = [run[start : start + 2] for run in runs for start in range(len(run) - 1)]
        return [*super().split(_HAN.sub(" ", input)), *pairs, *"".join(runs)]


def setup(app: Sphinx) -> None:
    app.add_search_language(EnglishAndChinese)
    app.connect("doctree-resolved", _index_sections)


def _index_sections(app: Any, document: nodes.document, page: str) -> None:
    """Each section enters the index as a page of its own, named `page#id`."""
    app.env.metadata[page]["no-search"] = True
    if page == "index" or page.startswith("solutions/"):  # a search must not spoil an exercise
        return
    chapter, indexer = app.env.titles[page].astext(), app.builder.indexer
    indexer.prune = lambda pages: None  # which would drop whatever is not a whole page
    for section in document.findall(nodes.section):
        parts = [part.deepcopy() for part in section if not isinstance(part, nodes.section)]
        alone = document.copy()
        alone += nodes.section("", *parts)
        title = chapter if section.parent is document else f"{chapter} › {parts[0].astext()}"
        indexer.feed(f"{page}#{section['ids'][0]}", page, title, alone)
