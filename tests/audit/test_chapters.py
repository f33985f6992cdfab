"""The course's own lessons: each deliberate mistake is found, and no honest cell is accused."""

from pathlib import Path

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
