"""Run a chapter's lesson in a real kernel, and keep outputs that repeat and render everywhere."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from course_tools.authoring.source import METADATA, exercise_name, role
from course_tools.authoring.uses import meaning, used_by
from course_utils.errors import CourseError

_LARGEST_HTML = 20_000


def execute(notebook: NotebookNode, numbers: Collection[str], folder: Path) -> None:
    """Give the lesson its outputs, and the solution of each of the `numbers` its `value`."""
    from nbclient import NotebookClient  # slow to load, and most edits need no kernel
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    cells, asked = [], []
    for cell in _to_run(notebook, numbers):
        cells.append(cell)
        if role(cell) == "solution" and exercise_name(cell) in numbers:
            cells.append(new_code_cell(f"print(float({exercise_name(cell)}))"))
            asked.append((cell, cells[-1]))
    if not cells:
        return
    running = new_notebook(metadata=METADATA)
    running.cells = cells  # the cells themselves, which the constructor would copy
    client = NotebookClient(
        running,
        resources={"metadata": {"path": folder}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        startup_timeout=300,
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        client.execute()
    except (CellExecutionError, DeadKernelError) as error:
        raise CourseError(str(error)) from None
    for cell, question in asked:
        cell.metadata["value"] = float(f"{float(question.outputs[0].text):.9g}")
    for output in (output for cell in cells for output in cell.outputs):
        # A saved widget has a random id and shows as an error; its picture stays.
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)


def reuse(notebook: NotebookNode, numbers: Collection[str], executed: NotebookNode) -> None:
    """Take the results of an earlier run. `stamp` tells whether they still hold."""
    for cell, earlier in zip(_to_run(notebook, numbers), _to_run(executed, numbers)):
        cell.outputs = earlier.outputs
        if "value" in earlier.metadata:
            cell.metadata["value"] = earlier.metadata["value"]


def stamp(notebook: NotebookNode, numbers: Collection[str]) -> str:
    """A digest of the code and data that a run uses, and of what it gave."""
    cells = _to_run(notebook, numbers)
    code = [cell.source for cell in cells]
    uses = [
        meaning(statements) if file.suffix == ".py" else file.read_bytes().replace(b"\r\n", b"\n")
        for file, statements in used_by(code).items()
    ]
    shown = [[output.get("data") or output.get("text") for output in c.outputs] for c in cells]
    results = json.dumps([shown, [cell.metadata.get("value") for cell in cells]], sort_keys=True)
    return hashlib.sha256(ascii([code, sorted(numbers), uses, results]).encode()).hexdigest() + "\n"


def _to_run(notebook: NotebookNode, numbers: Collection[str]) -> list[NotebookNode]:
    """A lesson uses no answer, so the solutions run only where one needs the lesson's data."""
    roles = ("lesson", "solution") if numbers else ("lesson",)
    return [cell for cell in notebook.cells if role(cell) in roles]


def describe_figures(notebook: NotebookNode) -> None:
    """Put each cell's alt text on its figures, and refuse what would not render everywhere."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if problem := _problem(cell, output):
                raise CourseError(f"This cell {problem}\n\n{cell.source}")
            if "image/png" in output.get("data", {}):
                output.metadata = {"image/png": {"alt": cell.metadata["alt"]}}


def _problem(cell: NotebookNode, output: NotebookNode) -> str:
    data = output.get("data", {})
    if output.get("name") == "stderr":
        return f"warns: {output.text}"
    if "image/png" in data and "alt" not in cell.metadata:
        return 'draws a figure, so it needs `# %% alt="what the figure shows"`.'
    if len(data.get("text/html", "")) > _LARGEST_HTML or "<script" in data.get("text/html", ""):
        return "shows a large or scripted HTML view. Print it, or end the line with `;`."
    return ""
