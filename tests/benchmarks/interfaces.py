"""Time what learners and authors call. Usage: python -m tests.benchmarks.interfaces"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from course_utils.catalog import chapters
from tests.benchmarks.make_class import usable
from tests.support import ROC, Notebook, code_cell

BIN = Path(sys.executable).parent
MARKED = [name for name, chapter in chapters().items() if chapter.marked]
TIME_CHECK = """
import json, time
began = time.perf_counter()
check({name!r})
timings["check"].append([time.perf_counter() - began, {name!r}])
"""
TIME_CONTROLS = """
import gc, ipywidgets
kinds = ipywidgets.SelectionSlider, ipywidgets.Dropdown
for control in [thing for thing in gc.get_objects() if type(thing) in kinds]:
    for value in [v for v in control.options if v != control.value][:8]:
        began = time.perf_counter()
        control.value = value
        timings["drag"].append([time.perf_counter() - began, control.description])
print(json.dumps(timings))
"""


def execute(notebook):
    live = nbformat.reads(notebook.bytes().decode(), 4)
    began = time.perf_counter()
    NotebookClient(live, coalesce_streams=True).execute()
    return time.perf_counter() - began, live


def in_kernels():
    timings = {"check": [], "drag": []}
    for chapter in MARKED:
        print(f"Run All {chapter}: {execute(Notebook(chapter))[0]:.1f} s")
        notebook = Notebook(chapter).insert(0, "timings = {'check': [], 'drag': []}")
        for name, cell in notebook.checks.items():
            cell["source"] = TIME_CHECK.format(name=name)
            for wrong in usable(name, "wrong")[:3]:
                notebook.append(wrong + TIME_CHECK.format(name=name))
            notebook.append(notebook.right(name))
        notebook.cells.append(code_cell(TIME_CONTROLS))
        for kind, found in json.loads(execute(notebook)[1].cells[-1].outputs[-1].text).items():
            timings[kind] += found
    for kind, found in timings.items():
        worst = ", ".join(f"{name} {seconds:.2f} s" for seconds, name in sorted(found)[:-5:-1])
        median = statistics.median(seconds for seconds, _ in found)
        print(f"{kind}: median {median:.3f} s of {len(found)}; slowest {worst}")


def command(folder, *words, label="", repeats=3):
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        subprocess.run([BIN / words[0], *words[1:]], cwd=folder, capture_output=True, check=True)
        seconds.append(time.perf_counter() - began)
    print(f"{' '.join(words)} {label}: first {seconds[0]:.2f} s, best {min(seconds):.2f} s")


def on_the_command_line(folder):
    command(folder, "python", "-c", "from course_utils import check")
    command(folder, "course", "--help")
    command(folder, "course", "start", "--show-config")
    command(folder, "course", "status", label="(untouched)")
    for copies in 1, 10:
        for name in MARKED:
            for copy in range(copies):
                Notebook(name).save(folder / "work" / f"{name}{f'-{copy}' * bool(copy)}.ipynb")
        command(folder, "course", "status", label=f"({copies * len(MARKED)} solved notebooks)")
        command(
            folder, "pytest", "--exercises", "work", label=f"({copies * len(MARKED)})", repeats=2
        )
    command(folder, "pytest", "--exercises", f"work/{ROC}.ipynb")
    command(folder, "course", "grade", f"work/{ROC}.ipynb")
    command(folder, "course", "update", "--language", "zh-TW", repeats=2)
    command(folder, "course", "publish", "--handout", "--out", "handout", repeats=2)
    command(folder, "course", "publish", "--out", "published", repeats=1)


if __name__ == "__main__":
    in_kernels()
    with tempfile.TemporaryDirectory() as scratch:
        on_the_command_line(Path(scratch))
