"""The README's commands, as written, where the only Python is the system's own."""

import os
import re
import shutil
import subprocess
from itertools import product

import pytest

from course_tools.authoring.source import ROOT
from tests.test_installed import copy_of_the_course, run

SYSTEM = shutil.which("python3", path=os.defpath)
PAGES = "README.zh-TW.md", "docs/learners.md", "course_tools/authoring/handout_files/README.md"


def first_commands(page):
    block = re.search(r"```sh\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]
    return [line.partition("#")[0].strip() for line in block.splitlines()]


@pytest.mark.parametrize("page", PAGES)
def test_every_page_starts_as_the_readme_does(page):
    assert first_commands(page)[0].startswith(first_commands("README.md")[0])


@pytest.mark.slow
def test_the_first_commands_work_and_leave_the_systems_python_alone(tmp_path):
    if not SYSTEM or subprocess.run([SYSTEM, "-m", "pip", "--version"]).returncode:
        pytest.skip("the system has no Python with pip")
    folder = copy_of_the_course(tmp_path / "course")

    def shell(command):
        return run("sh", "-c", command, cwd=folder, PATH=os.defpath, UV_COMPILE_BYTECODE="0")

    start, test = first_commands("README.md")
    installed = shell("python3 -m pip list")
    assert "root_dir" in shell(f"{start} --show-config")
    assert "1 passed" in shell(f"{test} tests/test_packages.py")
    assert "Next: " in shell(".uv/bin/uv run course status")
    assert shell("python3 -m pip list") == installed
    assert shell("git status --porcelain") == ""


@pytest.mark.slow
def test_every_python_installs_from_wheels(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    run("uv", "export", "--no-hashes", "--no-emit-project", "-o", "locked.txt", cwd=tmp_path)
    options = "--no-config", "--no-deps", "--only-binary=:all:"
    for python, system in product(["3.11", "3.14", "3.15"], ["linux", "macos", "windows"]):
        target = f"--python-version={python}", f"--python-platform={system}"
        command = "uv", "pip", "compile", *options, *target, "locked.txt"
        assert "scikit-learn==" in run(*command, cwd=tmp_path)
