"""`course grade` beside nbval. Usage: python -m tests.benchmarks.grading [STUDENTS...]"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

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
            assert process.wait(1) == 0, command
            return time.perf_counter() - start, peak / 1e6
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))


def grade(students, cores, seed):
    with tempfile.TemporaryDirectory() as folder:
        make_class(Path(folder, "class"), students, seed)
        seconds, memory = measure([BIN / "course", "grade", "class"], cores, cwd=folder)
        statuses = Counter(row["status"] for row in table(Path(folder, "marks/results.csv")))
    each = seconds * cores / (students * len(CORE))
    print(
        f"{students} students on {cores} cores: {seconds:.1f} s, {memory:.0f} MB, "
        f"{each * 1000:.0f} ms of a core each, {statuses['passed'] / statuses.total():.0%} passed"
    )
    return each


def nbval(students=2):
    with tempfile.TemporaryDirectory() as folder:
        make_class(folder, students)
        seconds, _ = measure([BIN / "pytest", "--nbval-lax", "."], 1, cwd=folder)
    each = seconds / (students * len(CORE))
    print(f"nbval on one core: {each:.2f} s a notebook")
    return each


if __name__ == "__main__":
    baseline = nbval()
    for seed, students in enumerate(map(int, sys.argv[1:] or [30, 300, 1000])):
        print(f"  {baseline / grade(students, 2, seed):.1f} times nbval for each core", flush=True)
