import os

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from course_tools.running import confine
from course_tools.running import runner as running

settings.register_profile("course", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("course")

CANNOT_CONFINE = confine.obstacle()

# Tests run side by side, and numerical threads that share a core slow each other a hundredfold.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
threadpool_limits(1)
if "UV" in os.environ:  # the README keeps uv off the PATH, and some tests install with it
    os.environ["PATH"] += os.pathsep + os.path.dirname(os.environ["UV"])


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Use two cores. Not in addopts, which would also apply to a learner's `--exercises`."""
    is_whole_suite = not config.option.file_or_dir and not config.option.exercises
    if is_whole_suite and config.option.numprocesses is None and not hasattr(config, "workerinput"):
        config.option.numprocesses, config.option.dist = 2, "loadgroup"


def pytest_configure(config):
    config.option.loadgroup = True  # workers read their options from the command line alone


def pytest_runtest_setup(item):
    if CANNOT_CONFINE and item.get_closest_marker("confined"):
        pytest.skip(f"this system cannot confine: {CANNOT_CONFINE}")


@pytest.fixture(scope="session")
def runner():
    with running.Runner(False, None if CANNOT_CONFINE else []) as shared:
        yield shared


@pytest.fixture
def short_limits(monkeypatch):
    """Endless loops cost half a second, not five."""
    run_steps = running.run_steps

    def hurried(steps, *rest):
        for step in steps:
            step.seconds = 0.5
        run_steps(steps, *rest)

    monkeypatch.setattr(running, "run_steps", hurried)
