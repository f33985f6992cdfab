"""`pytest --exercises PATH`: one item for each exercise in those notebooks."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--exercises",
        action="store_true",
        help="check the exercises in Honest Evaluation notebooks",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not parent.config.option.exercises:
        return None
    is_named_script = file_path.suffix == ".py" and parent.session.isinitpath(file_path)
    if file_path.suffix == ".ipynb" or is_named_script:
        return ChapterFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> Any:
    """pytest imports any script that it is given by name, which would run a whole chapter."""
    if parent.config.option.exercises and not module_path.name.startswith("test_"):
        return NothingToImport.from_parent(parent, path=module_path)
    return None


class NothingToImport(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


class ChapterFile(pytest.File):
    # The course is imported late: this plugin loads in every pytest run of the environment.
    def collect(self) -> Iterator[pytest.Item]:
        from course_tools.running import warm_parent

        warm_parent.start()  # it loads its libraries while this process loads its own
        from course_tools.learning import status as own_work

        try:
            _, chapters = own_work.read(self.path)
        except own_work.Unreadable as error:
            raise self.CollectError(f"{self.path.name} could not be read: {error}.") from None
        for chapter in chapters:
            for name in chapter.starters if chapter.marked else ():
                yield ExerciseItem.from_parent(self, name=name)

    @cached_property
    def verdicts(self) -> dict[str, Any]:
        from course_tools.learning import status as own_work

        standings, _ = own_work.mark([self.path])
        return {verdict.task.name: verdict for each in standings for verdict in each.verdicts}


class ExerciseItem(pytest.Item):
    def runtest(self) -> None:
        from course_utils.feedback import as_text

        assert isinstance(self.parent, ChapterFile)
        verdict = self.parent.verdicts[self.name]
        # A written answer can only be given or not, and a hand-out cannot judge a letter.
        if verdict.status == ("recorded" if verdict.task.points else "not_attempted"):
            pytest.skip(as_text(verdict))
        if verdict.status not in ("passed", "recorded"):
            pytest.fail(as_text(verdict), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name
