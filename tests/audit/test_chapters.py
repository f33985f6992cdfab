"""The course's own lessons: each deliberate mistake is found, and no honest cell is accused."""

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

from course_utils import watch
from course_utils.auditing.examining import examine
from course_utils.catalog import chapters
from tests.audit.support import execute
from tests.audit.test_command import LEAK, LOAD, REST, ROWS

pytestmark = pytest.mark.slow


def audit_lesson(number):
    [chapter] = (chapter for name, chapter in chapters().items() if name.startswith(number))
    cells, namespace = dict(enumerate(chapter.lesson_cells)), {"__name__": "__main__"}
    plt.switch_backend("agg")
    watch()
    try:
        for code in cells.values():
            execute(code, namespace)
            plt.close("all")
        return examine(namespace, cells, strict=True)
    finally:
        watch(False)


# Each mistake that a lesson makes on purpose, by a piece of the line that is to be named.
DELIBERATE = {
    "01": {"np.vstack([images": "resampled_before_split"},
    "03": {
        "pd.concat([rows]": "resampled_before_split",
        "all_scaled =": "prepared_before_split",
        "SelectKBest(k=20).fit_transform": "prepared_before_split",
        'groupby("postcode")': "prepared_before_split",
        "with_own_scaler =": "prepared_differently",
    },
    "04": {"best_columns =": "prepared_before_split", "scaler forgotten": "prepared_differently"},
    "05": {
        "scoring=scoring": "auc_from_labels",
        "scoring=three_ways": "auc_from_labels",
        "arguments swapped": "swapped_arguments",
    },
    "06": {"predict():": "auc_from_labels"},
    "07": {"search inside the Pipeline": "prepared_before_split"},
}


@pytest.mark.parametrize("number", "01 02 03 04 05 06 07 08 09 11".split())
def test_a_lesson_is_accused_of_just_what_it_does_on_purpose(number):
    expected = DELIBERATE.get(number, {})
    found = [(finding.places[0].code, finding.kind) for finding in audit_lesson(number).mistakes]
    named = {next((part for part in expected if part in code), code): kind for code, kind in found}
    assert named == expected


def test_in_a_kernel_cells_are_named_by_their_count(tmp_path):
    (tmp_path / "rows.csv").write_text(ROWS)
    cells = (
        "from course_utils import audit, watch\nwatch()",
        LOAD,
        f"%%time\n{LEAK}",
        REST,
        "audit()",
    )
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    [shown] = notebook.cells[-1].outputs
    assert "cell 3, line 2:  X = StandardScaler()" in shown.data["text/plain"]
    assert "cell 4, line 2:  print(recall_score" in shown.data["text/html"]
