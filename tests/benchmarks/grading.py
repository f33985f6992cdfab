"""`course grade` beside nbval. Usage: python -m tests.benchmarks.grading [STUDENTS...]"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import mean

import psutil

from course_tools.notebook import parse
from course_tools.running.runner import Runner
from course_utils.catalog import chapters
from tests.benchmarks.make_class import CORE, make_class
from tests.support import table

BIN = Path(sys.executable).parent
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def measure(command, cores, **options):
    """Seconds, and the peak memory of all its processes in MB, with shared pages counted once."""
    start, peak = time.perf_counter(), 0
    pinned = ["taskset", "-c", ",".join(map(str, range(cores))), *command]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(pinned, env=ONE_THREAD, **quiet, **options)
    while True:
        with suppress(psutil.TimeoutExpired):
            assert process.wait(5) == 0, command  # weighing the processes takes their time
            return time.perf_counter() - start, peak / 1e6
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))


def grade(students, cores, seed, covered=CORE):
    with tempfile.TemporaryDirectory() as folder:
        make_class(Path(folder, "class"), students, seed, covered)
        seconds, memory = measure([BIN / "course", "grade", "class"], cores, cwd=folder)
        statuses = Counter(row["status"] for row in table(Path(folder, "marks/results.csv")))
    each = seconds * cores / (students * len(covered))
    print(
        f"{students} students, {len(covered)} chapters, {cores} cores: {seconds:.1f} s, "
        f"{memory:.0f} MB, {each * 1000:.0f} ms of a core each, "
        f"{statuses['passed'] / statuses.total():.0%} passed"
    )
    return each


def faithful_runs(students):
    """Mark one notebook at a time, to see which need the faithful run and what that costs."""
    seconds = {False: [], True: []}
    with tempfile.TemporaryDirectory() as folder, Runner(False, [], jobs=1) as runner:
        make_class(folder, students)
        for file in sorted(Path(folder).glob("*/*.ipynb")):
            notebook = parse(file.name, file.read_bytes())
            pending = runner.start(notebook, chapters()[file.stem], file.parent)
            start = time.perf_counter()
            seconds[pending.result().faithful].append(time.perf_counter() - start)
    quick, faithful = seconds.values()
    print(
        f"{len(faithful)} of {len(quick + faithful)} notebooks needed the faithful run: "
        f"{sum(faithful) / max(len(faithful), 1):.2f} s each against {mean(quick):.2f} s, and "
        f"{sum(faithful) / sum(quick + faithful):.0%} of the time"
    )


def nbval(students=2):
    with tempfile.TemporaryDirectory() as folder:
        make_class(folder, students, habits={})  # nbval would fail some of them
        seconds, _ = measure([BIN / "pytest", "--nbval-lax", "."], 1, cwd=folder)
    each = seconds / (students * len(CORE))
    print(f"nbval on one core: {each:.2f} s a notebook")
    return each


if __name__ == "__main__":
    baseline = nbval()
    for seed, students in enumerate(map(int, sys.argv[1:] or [30, 300, 1000])):
        print(f"  {baseline / grade(students, 2, seed):.1f} times nbval for each core", flush=True)
    for chapter in CORE:
        grade(120, 2, 0, [chapter])
    faithful_runs(100)
