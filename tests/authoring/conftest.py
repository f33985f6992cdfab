import sys
from importlib import invalidate_caches

import pytest

import course_checks
from course_tools import rehearsal
from course_tools.authoring import address, build, scaffold, source, translation
from course_utils import catalog


@pytest.fixture
def root(tmp_path, monkeypatch):
    """An empty course for the build to work in, in this process."""
    for folder in "solutions", "course_checks":
        (tmp_path / folder).mkdir()
    translation.code_texts()  # of the real code
    for module in build, scaffold, source, translation:
        monkeypatch.setattr(module, "ROOT", tmp_path)
    for module in catalog, rehearsal, scaffold, source:
        monkeypatch.setattr(module, "CHECKS", tmp_path / "course_checks")
    for module in build, scaffold:
        monkeypatch.setattr(module, "chapters", catalog.chapters.__wrapped__)
    monkeypatch.setattr(scaffold, "DATA", tmp_path / "data")
    monkeypatch.setattr(address, "SETTING", tmp_path / "repository.txt")
    monkeypatch.setattr(course_checks, "__path__", [str(tmp_path / "course_checks")])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    real = catalog.import_module

    def import_afresh(name):
        invalidate_caches()
        try:
            return real(name)
        finally:
            for module in name, name.rpartition(".")[0]:
                sys.modules.pop(module, None)

    monkeypatch.setattr(catalog, "import_module", import_afresh)
    return tmp_path
