"""Run a chapter's lesson in a real kernel, and keep outputs that repeat and render everywhere."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from course_tools.authoring.source import METADATA, exercise_name, role
from course_tools.authoring.translation import translations
from course_tools.authoring.uses import Used, meaning, used_by
from course_utils.errors import CourseError

_LARGEST_HTML = 20_000
_SET_LANGUAGE = 'from course_utils import set_language\nset_language("{}")'


@dataclass
class Lesson:
    """The cells of a chapter that need a kernel, in one language."""

    notebook: NotebookNode
    numbers: Collection[str] = ()  # the questions whose solution gets its `value` from the run
    language: str = "en"

    @cached_property
    def cells(self) -> list[NotebookNode]:
        """A lesson uses no answer, so the solutions run only where one needs the lesson's data."""
        roles = ("lesson", "solution") if self.numbers else ("lesson",)
        return [cell for cell in self.notebook.cells if role(cell) in roles]

    @cached_property
    def uses(self) -> Used:
        return used_by(cell.source for cell in self.cells)

    @property
    def speaks(self) -> bool:
        """Whether its outputs differ between the editions, as the audit's findings do."""
        return any(file.parent.name == "auditing" for file in self.uses)

    def run(self, folder: Path) -> None:
        cells, asked = [], []
        if self.language != "en":
            cells.append(new_code_cell(_SET_LANGUAGE.format(self.language)))
        for cell in self.cells:
            cells.append(cell)
            if role(cell) == "solution" and exercise_name(cell) in self.numbers:
                cells.append(new_code_cell(f"print(float({exercise_name(cell)}))"))
                asked.append((cell, cells[-1]))
        if cells:
            _in_kernel(cells, folder)
        for cell, question in asked:
            cell.metadata["value"] = float(f"{float(question.outputs[0].text):.9g}")

    def reuse(self, executed: NotebookNode) -> None:
        """Take the results of an earlier run. `stamp` tells whether they still hold."""
        earlier = (cell for cell in executed.cells if cell.cell_type == "code")
        for cell in self.cells:
            if match := next((other for other in earlier if other.source == cell.source), None):
                cell.outputs = match.outputs
                if "value" in match.metadata and exercise_name(cell) in self.numbers:
                    cell.metadata["value"] = match.metadata["value"]

    def stamp(self) -> str:
        """A digest of the code and data that a run uses, and of what it gave."""
        code = [cell.source for cell in self.cells]
        uses = [
            meaning(used) if file.suffix == ".py" else file.read_bytes().replace(b"\r\n", b"\n")
            for file, used in self.uses.items()
        ]
        if self.language != "en":
            uses.append(sorted(translations(self.language, "auditing").items()))
        shown = [[out.get("data") or out.get("text") for out in c.outputs] for c in self.cells]
        results = json.dumps([shown, [c.metadata.get("value") for c in self.cells]], sort_keys=True)
        return hashlib.sha256(
            ascii([code, sorted(self.numbers), uses, results]).encode()
        ).hexdigest()


def _in_kernel(cells: list[NotebookNode], folder: Path) -> None:
    from nbclient import NotebookClient  # slow to load, and most edits need no kernel
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    notebook = new_notebook(metadata=METADATA)
    notebook.cells = cells  # the cells themselves, which the constructor would copy
    client = NotebookClient(
        notebook,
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
    for output in (output for cell in cells for output in cell.outputs):
        # A saved widget has a random id and shows as an error; its picture stays.
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)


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
