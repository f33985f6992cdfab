"""A report as text and as HTML."""

import html
import textwrap

from course_utils.auditing.findings import Finding, Place, Report
from course_utils.feedback import inline_html
from course_utils.language import say

# The chapter and the section that teach each kind.
MISTAKES = {
    "prepared_before_split": (3, "How much does a leak cost?"),
    "resampled_before_split": (3, "Oversampling first"),
    "prepared_differently": (3, "Fit once, transform everything"),
    "scored_on_training_rows": (1, "Rows the model has never seen"),
    "auc_from_labels": (5, "Judging the scores"),
    "swapped_arguments": (5, "Four counts"),
    "chosen_on_test": (2, "Choosing spends the test set"),
}
LESSONS = MISTAKES | {
    "compared": (7, "The best score is too good"),
    "telling_column": (9, "Audit the columns"),
    "duplicates": (4, "What a Pipeline cannot stop"),
    "identifier": (2, "One subject on both sides"),
    "shuffled_dates": (2, "The future in the training rows"),
    "baseline": (1, "A score needs a baseline"),
    "small_test": (1, "How many rows to put aside"),
}
_RED, _GREEN, _BLUE, _SKY, _GREY = "#D55E00", "#009E73", "#0072B2", "#56B4E9", "#999999"


def title(kind: str) -> str:
    return {
        "prepared_before_split": say("Prepared before the split"),
        "resampled_before_split": say("Resampled before the split"),
        "prepared_differently": say("Held-out rows prepared differently"),
        "scored_on_training_rows": say("Scored on training rows"),
        "auc_from_labels": say("A ranking metric from labels"),
        "swapped_arguments": say("Swapped arguments"),
        "chosen_on_test": say("Chosen on the test rows"),
        "code_failed": say("Code that failed"),
    }.get(kind) or (say("Worth a look") if kind in LESSONS else say("Not followed"))


def headline(report: Report) -> str:
    if len(report.mistakes) > 1:
        return say("Audit: {n} mistakes", n=len(report.mistakes))
    if report.mistakes:
        return say("Audit: 1 mistake")
    if report.gaps:
        return say("Audit: could not tell")
    return say("Audit: none of the seven mistakes (scores followed: {n})", n=report.scores)


def where(place: Place) -> str:
    if place.cell is not None:
        return say("cell {cell}, line {line}", cell=place.cell, line=place.line)
    return " ".join([place.file, say("line {line}", line=place.line)]).strip()


def _code(finding: Finding) -> str:
    return "\n".join(f"{where(place)}:  {place.code}" for place in finding.places)


def _replayed(finding: Finding) -> str:
    if not finding.scores:
        return ""
    metric, was, mended = finding.scores
    values = {"metric": metric, "was": _figure(was), "mended": _figure(mended)}
    return say("Replayed, `{metric}` is {was} as written and {mended} when mended.", **values)


def _figure(value: float) -> str:
    return f"{value:.3f}" if abs(value) < 100 else f"{value:,.0f}"


def _advice(finding: Finding) -> list[str]:
    lines = [say("Use `{code}`.", code=finding.mend)] if finding.mend else []
    if finding.kind in LESSONS:
        chapter, section = LESSONS[finding.kind]
        lines.append(say('See chapter {n}, "{section}".', n=chapter, section=say(section)))
    return lines


def as_text(report: Report) -> str:
    blocks = [headline(report)]
    for finding in report.mistakes + report.looks + report.gaps:
        name = f" ({finding.kind})" if finding.kind in MISTAKES else ""
        lines = [textwrap.fill(finding.message, 88), textwrap.indent(_code(finding), "  ")]
        lines = [title(finding.kind) + name, *lines, _replayed(finding), *_advice(finding)]
        blocks.append("\n".join(filter(None, lines)))
    return "\n\n".join(blocks)


def _bar(label: str, *parts: tuple[float, str], figure: str = "") -> str:
    """Drawn in HTML, since Matplotlib's fonts have no Chinese."""
    piece = '<span style="height:.9em;width:{:.1f}%;background:{}"></span>'
    drawn = "".join(piece.format(40 * size, colour) for size, colour in parts)
    name = f'<span style="flex:none;width:7em">{html.escape(label)}</span>'
    after = f'<span style="flex:1;margin-left:.5em">{html.escape(figure)}</span>'
    return f'<div style="display:flex;align-items:center">{name}{drawn}{after}</div>'


def _picture(finding: Finding) -> str:
    bars = []
    if finding.rows:
        n, held = finding.rows
        figure = say("{held:,} of its {n:,} rows were scored", held=held, n=n)
        bars.append(
            _bar(say("learned from"), (1 - held / n, _SKY), (held / n, _RED), figure=figure)
        )
    if finding.scores and min(finding.scores[1:]) >= 0:
        _, was, mended = finding.scores
        most = max(was, mended, 1)
        bars.append(_bar(say("as written"), (was / most, _RED), figure=_figure(was)))
        bars.append(_bar(say("mended"), (mended / most, _GREEN), figure=_figure(mended)))
    return (
        f'<div style="margin:.5em 1em;max-width:48em;font-size:90%">{"".join(bars)}</div>'
        if bars
        else ""
    )


def as_html(report: Report) -> str:
    line = '<div style="margin:.35em 0;max-width:48em">{}</div>'.format
    box = '<div style="border-left:4px solid {};padding:.1em .8em;margin:.6em 0">{}</div>'.format
    colour = (_GREEN, _RED, _GREY)[report.exit_code]
    boxes = [box(colour, line(f"<b>{html.escape(headline(report))}</b>"))]
    for findings, colour in (report.mistakes, _RED), (report.looks, _BLUE), (report.gaps, _GREY):
        for finding in findings:
            parts = [
                line(f"<b>{html.escape(title(finding.kind))}</b>"),
                line(inline_html(finding.message)),
            ]
            if code := html.escape(_code(finding)):
                parts.append(f'<pre style="margin:.5em 1em;white-space:pre-wrap">{code}</pre>')
            parts += [line(inline_html(_replayed(finding))), _picture(finding)]
            parts += [line(inline_html(text)) for text in _advice(finding)]
            boxes.append(box(colour, "".join(parts)))
    # The classes keep MathJax from reading a learner's dollar signs as maths.
    return f'<div class="audit tex2jax_ignore mathjax_ignore">{"".join(boxes)}</div>'
