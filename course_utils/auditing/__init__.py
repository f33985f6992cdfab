"""The audit: it watches an ordinary analysis run, and says which score cannot be trusted.

`hooks` and `recorder` write down plain facts. `identity`, `lineage`, `scores`, `by_hand` and
`sides` work out what they show, `rules`, `resampling`, `choosing` and `looks` judge it,
and `report` words it.
"""

import re
import sys
from dataclasses import replace

from course_utils.auditing import hooks
from course_utils.auditing.recorder import Recorder

_first_cell = 0


def watch(on: bool = True) -> None:
    """Start watching, and forget what was seen before. `watch(False)` stops."""
    global _first_cell
    if on:
        hooks.install()
    hooks.recorder = Recorder() if on else None
    _first_cell = max(_history(), default=0)


def audit() -> None:
    """Show what is wrong with the scores that were computed since `watch()`."""
    from course_utils.auditing.examining import examine  # watching needs none of it
    from course_utils.auditing.report import as_html, as_text

    cells = {number: code for number, code in _history().items() if number >= _first_cell}
    report = examine(sys._getframe(1).f_globals, cells)
    if len(cells) == 1:  # it all happened in this cell, which needs no number
        for finding in report.mistakes + report.looks + report.gaps:
            finding.places = [replace(place, cell=None) for place in finding.places]
    if cells:
        from IPython.display import display

        display({"text/plain": as_text(report), "text/html": as_html(report)}, raw=True)
    else:
        print(as_text(report))


def _history() -> dict[int, str]:
    """The cells that IPython has run, by their execution count."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not shell:
        return {}
    pairs = zip(shell.history_manager.input_hist_raw, shell.history_manager.input_hist_parsed)
    return dict(
        enumerate(re.sub("^.*", "", raw) if raw[:6] == "%%time" else run for raw, run in pairs)
    )
