import pytest
from hypothesis import settings

from course_utils.checking.key import GRADING_SEED
from course_utils.grading import confine
from course_utils.grading import marker as marking

settings.register_profile("course", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("course")

CANNOT_CONFINE = confine.obstacle()


def pytest_runtest_setup(item):
    if CANNOT_CONFINE and item.get_closest_marker("confined"):
        pytest.skip(f"this system cannot confine: {CANNOT_CONFINE}")


@pytest.fixture(scope="session")
def marker():
    with marking.Marker(GRADING_SEED, None if CANNOT_CONFINE else []) as shared:
        yield shared


@pytest.fixture
def short_limits(monkeypatch):
    """Endless loops cost half a second, not five."""
    steps = marking.Marker._steps

    def hurried(*arguments):
        return {slot: step._replace(seconds=0.5) for slot, step in steps(*arguments).items()}

    monkeypatch.setattr(marking.Marker, "_steps", hurried)
