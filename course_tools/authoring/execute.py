"""Run a chapter in a real kernel, and keep outputs that repeat and render everywhere."""

from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_tools.authoring.source import METADATA, role
from course_tools.statements import split_cell
from course_utils.errors import CourseError

_LARGEST_HTML = 20_000


def execute(notebook: NotebookNode, file: Path) -> None:
    client = NotebookClient(
        notebook,
        resources={"metadata": {"path": file.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise CourseError(f"{file}: {error}") from None
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if problem := _problem(cell, output):
                raise CourseError(f"{file}: this cell {problem}\n\n{cell.source}")
            # A saved widget has a random id and shows as an error; its picture stays.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in output.get("data", {}):
                output.metadata = {"image/png": {"alt": cell.metadata["alt"]}}
        if role(cell) == "check" and not any(s.checks for s in split_cell(cell.source)):
            cell.outputs, cell.execution_count = [], None  # progress() depends on who runs it


def _problem(cell: NotebookNode, output: NotebookNode) -> str:
    data = output.get("data", {})
    if output.get("name") == "stderr":
        return f"warns: {output.text}"
    if "image/png" in data and "alt" not in cell.metadata:
        return 'draws a figure, so it needs `# %% alt="what the figure shows"`.'
    if len(data.get("text/html", "")) > _LARGEST_HTML or "<script" in data.get("text/html", ""):
        return "shows a large or scripted HTML view. Print it, or end the line with `;`."
    if "verdict" in data.get("text/html", "") and ": passed (" not in data["text/plain"]:
        return f"rejects the reference solution:\n{data['text/plain']}"
    return ""
