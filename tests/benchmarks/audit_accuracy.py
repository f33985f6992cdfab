"""How many mistakes the audit finds in a folder of labelled analyses, and how many it invents.

    python tests/benchmarks/audit_accuracy.py [FOLDER]

The folder holds scripts, their data, and labels.json with each script's `kinds`.
"""

import contextlib
import io
import json
import multiprocessing
import os
import runpy
import sys
import warnings
from pathlib import Path

import matplotlib

from course_utils.auditing import watch
from course_utils.auditing.examining import examine

ANALYSES = Path(__file__).parents[1] / "audit" / "analyses"


def audit_script(file):
    os.chdir(file.parent)
    matplotlib.use("Agg")
    warnings.simplefilter("ignore")
    watch()
    with contextlib.redirect_stdout(io.StringIO()):
        namespace = runpy.run_path(str(file), run_name="__main__")
    return examine(namespace, {}, strict=True)


def audit_folder(folder):
    """Each script's labelled kinds and its report. Each runs in a fork of this process."""
    import imblearn.over_sampling  # noqa: F401 (loaded once, for all the forks)
    import matplotlib.pyplot  # noqa: F401

    labels = json.loads((folder / "labels.json").read_text())
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        reports = pool.map(audit_script, [folder.resolve() / name for name in labels], 1)
    return {name: (set(labels[name]["kinds"]), report) for name, report in zip(labels, reports)}


if __name__ == "__main__":
    results = audit_folder(Path(sys.argv[1]) if sys.argv[1:] else ANALYSES)
    found = labelled = invented = 0
    for name, (kinds, report) in results.items():
        said = {finding.kind for finding in report.mistakes}
        found, labelled = found + len(said & kinds), labelled + len(kinds)
        invented += len(said - kinds)
        if said != kinds or report.gaps:
            print(
                name,
                "missed:",
                *kinds - said,
                "| false:",
                *said - kinds,
                "| gaps:",
                len(report.gaps),
            )
    sound = sum(not kinds for kinds, _ in results.values())
    replayed = [f.scores is not None for _, report in results.values() for f in report.mistakes]
    print(f"{len(results)} analyses, {sound} of them sound")
    print(f"found {found} of {labelled} mistakes, with {invented} false alarms")
    print(f"{sum(replayed)} of {len(replayed)} findings give the mended score")
