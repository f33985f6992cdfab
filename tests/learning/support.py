"""What the learner's tests share."""

import nbformat

from course_tools.learning.cells import cell_id, is_own

AREA = "auc_trapezoid"
WRONG = f"def {AREA}(fpr, tpr):\n    return np.diff(fpr) @ tpr[1:]"


def sources(file):
    return [cell.source for cell in nbformat.read(file, as_version=4).cells]


def older(notebook, *words):
    """As if it had been handed out when the cells that hold these words read differently."""
    notebook.json["metadata"]["honest_evaluation"]["revision"] = "older"
    for number, cell in enumerate(notebook.cells):
        if any(word in cell["source"] for word in words) and not is_own(cell):
            cell["source"] += "\n# old wording"
            cell["id"] = cell_id(f"old{number:05}", cell["source"])
    return notebook


def files_in(folder):
    """Enough to tell whether anything was written."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in files}
