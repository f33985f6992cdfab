"""Time an author's edits to built chapters. Usage: python -m tests.benchmarks.authoring [NN ...]"""

import sys
import tempfile
import time
from pathlib import Path

from course_tools.authoring.build import sources
from tests.test_installed import copy_of_the_course, course_in

TARGET = 10  # seconds
EDITS = {
    "prose": ("solutions/{name}.py", "\n# %% [markdown]\n# One more sentence.\n"),
    "a check": ("course_checks/{folder}/__init__.py", "# One more comment.\n"),
    "lesson code": ("solutions/{name}.py", "\n# %%\n1 + 1\n"),
}


def timed_build(course, name):
    began = time.perf_counter()
    course_in(course, "build", name)
    return time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        course = copy_of_the_course(Path(scratch))
        course_in(course, "build", *sys.argv[1:])
        for name in (file.stem for file in sources(sys.argv[1:])):
            for edit, (file, addition) in EDITS.items():
                with (course / file.format(name=name, folder=name[3:])).open("a") as stream:
                    stream.write(addition)
                seconds = timed_build(course, name)
                print(f"{name}, {edit}: {seconds:.1f} s", "(over the target)" * (seconds > TARGET))
