"""The build names an author's error, writes only when all has passed, and only what changed."""

import json
import shutil

import nbformat
import pytest

from course_tools.authoring import build, execute, translation, uses
from course_tools.authoring.source import PACKAGE, ROOT, read_source
from course_utils.errors import CourseError

SOURCE, CHECKS = "solutions/50_ours.py", "course_checks/ours/double.py"
FILES = {
    SOURCE: '''# %% [markdown]
# # 50. Ours
#
# ## Doubling
#
# Twice a number is is that number added to itself.


# %% tags=["solution"]
def double(x):
    return 2 * x


# %%
check("double")

# %% [markdown] tags=["explanation"]
# Multiply.

# %% tags=["solution"]
q_even = "a"

# %%
check("q_even")

# %% tags=["solution"]
w_why = """Because two divides it."""

# %%
check("w_why")
''',
    CHECKS: """import zlib
from course_checks import Exercise, Question, Written, shapes
double = Exercise("double", "Doubling", ["Add."], shapes.number)
q_even = Question("q_even", section="Doubling", explanations=dict(a="Yes.", b="No."))
w_why = Written("w_why", "Doubling")

@double.cases("Numbers")
def numbers(rng):
    is_practice = rng.rand() == type(rng)([1, zlib.crc32(b"double"), 0]).rand()
    yield from (dict(x=x) for x in (3, 4, 5 if is_practice else 7))

@double.mistake("That is the square.")
def square(x):
    return x * x

@double.symptom("That is too little.")
def too_little(yours, expected, x):
    return yours < expected
""",
}
ERRORS = [
    (CHECKS, "(yours, expected, x)", "(yuors, expected)", '`too_little`.*`yuors`.*Is it "yours"'),
    (SOURCE, "2 * x", "2 * x + 0 / (x - 7)", "`double`.* ZeroDivisionError.* grading cases"),
    (CHECKS, "yours < expected", "1 / (x - 7) > 9", "`too_little`.* grading cases.*ZeroDivision"),
    (CHECKS, "yours < expected", "x == 7 and oops", "grading cases.*NameError.*double.py, line 18"),
    (CHECKS, "yours < expected", "yours[0]", "`too_little`.* practice cases.*TypeError"),
    (CHECKS, "yours < expected", "yours != expected and oops", "NameError.*double.py, line 18"),
    (CHECKS, "x * x", "x * x if x < 4 else oops", "`square`.* raises NameError"),
    (CHECKS, "x * x", "x + x", "`square`.* is right on all"),
    (CHECKS, "square(x)", "square(x, y)", "`square`.* raises TypeError on all"),
    (CHECKS, "(3, 4, 5 if is_practice else 7)", "()", "`double`.* no case"),
    (CHECKS, "dict(x=x)", "dict(x=y)", "`double`.*NameError.*double.py, line 10"),
    (CHECKS, '@double.cases("Numbers")', "", "`double` has no cases"),
    (CHECKS, '"Doubling", ["Add."]', '"Dubling", ["Add."]', 'no heading.*Is it "Doubling"'),
    (CHECKS, '["Add."]', '"Add."', "hints in a list"),
    (CHECKS, "shapes.number", "shapes.numbr", "AttributeError.*double.py, line 3"),
    (CHECKS, "shapes.number", "shapes.text", "`double`.*expected a string"),
    (CHECKS, "def square(x):", "def square(x)", "SyntaxError.*double.py, line 13"),
    (CHECKS, 'w_why = Written("w_why", "Doubling")', "", "must both have: w_why"),
    (
        SOURCE,
        "## Doubling\n",
        '## Doubling\n\n# %% [markdown] tags=["explanation"]\n',
        "follows no",
    ),
    (SOURCE, '["explanation"]', '["explaination"]', "the tag 'explaination'"),
    (SOURCE, '[markdown] tags=["explanation"]', 'tags=["explanation"]', "has to be a markdown"),
    (SOURCE, 'tags=["solution"]\nq_even', "tags=[solution]\nq_even", "has a first line"),
    (SOURCE, 'tags=["solution"]\nq_even', 'tags=["starter"]\nq_even', "starter and no solution"),
    (SOURCE, 'q_even = "a"', 'q_even = "c"', "'c', which is not among"),
    (SOURCE, 'q_even = "a"', 'q_even = "a"\nprint(1)', "has to end with its definition"),
    (SOURCE, 'q_even = "a"', "q_even = table", "only the chapter's imports.*NameError"),
    (SOURCE, 'q_even = "a"', "double = 1", "`double` has two solutions"),
    (SOURCE, 'check("q_even")', 'check("q_odd")', "`q_odd` is checked.*`q_even` needs one cell"),
    (SOURCE, 'check("w_why")', 'check("w_why")\nx = 1', "a cell to itself"),
    (SOURCE, 'check("w_why")', 'check("w_why")\n\n# %%\ndouble(2)', "lesson uses `double`"),
    (SOURCE, 'check("w_why")', 'check("w_why")\n\n# %%\nload_csv("no.csv")', 'has no "no.csv"'),
    (SOURCE, 'check("w_why")', 'check("w_why")\n\n# %%\nload_csv(name)', "name in quotes"),
    (SOURCE, "return 2 * x", "return 2 *", "not plain Python"),
    (SOURCE, "# # 50. Ours", "# Ours", "The first cell"),
]


@pytest.fixture(autouse=True)
def ours(root):
    build.write({root / name: text.encode() for name, text in FILES.items()})


def edit(file, old, new):
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def contents(root):
    return {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}


def run(**options):
    return list(build.build(build.sources(), **options))


@pytest.mark.parametrize(("file", "old", "new", "message"), ERRORS, ids=[e[3] for e in ERRORS])
def test_an_error_is_named_and_nothing_is_written(root, file, old, new, message):
    edit(root / file, old, new)
    before = contents(root)
    with pytest.raises(CourseError, match=f"(?s)50_ours.py: .*{message}"):
        run(repository="https://example.invalid/course")
    assert contents(root) == before


def test_two_chapters_cannot_share_a_name(root):
    shutil.copy(root / SOURCE, root / "solutions/51_more.py")
    shutil.copytree(root / "course_checks/ours", root / "course_checks/more")
    with pytest.raises(CourseError, match="50_ours and 51_more both have `double`"):
        run()
    assert not (root / "notebooks").exists()


def test_a_page_with_no_tasks_and_a_written_question_build(root):
    (root / "solutions/51_page.py").write_bytes("\ufeff# %% [markdown]\r\n# # A page\r\n".encode())
    run()
    assert [build.stale_files(file) for file in build.sources()] == [[], []]
    outline = json.loads((root / "course_checks/ours/outline.json").read_bytes())
    assert outline["starters"]["w_why"] == 'w_why = """\n\n"""'
    assert "two divides" not in (root / "notebooks/50_ours.ipynb").read_text()
    solved = nbformat.read(root / "solutions/50_ours.ipynb", 4)
    assert solved.cells[-1].outputs[0].data["text/plain"].startswith("w_why: recorded")


def test_a_changed_check_makes_the_key_stale_and_rebuilds_it_alone(root):
    run()
    edit(root / CHECKS, "x * x", "x**3")
    stamps = {file: file.stat().st_mtime_ns for file in contents(root)}
    assert build.stale_files(root / SOURCE) == [
        key := root / "course_checks/ours/practice_key.json"
    ]
    run()
    assert [file for file in stamps if file.stat().st_mtime_ns != stamps[file]] == [key]


def test_a_mended_typo_keeps_its_translation_for_review(root):
    prose = read_source(root / SOURCE).cells[0].source
    catalogue = root / "translations/zh-TW/50_ours.po"
    build.write({catalogue: translation.written({prose: "# 50. 我們的\n\n## 加倍"})})
    run()
    assert "加倍" in (root / "notebooks/zh-TW/50_ours.ipynb").read_text("utf-8")
    edit(root / SOURCE, "is is", "is")
    assert any("50_ours.po" in line for line in run())
    assert "加倍" in translation.entries(catalogue.read_bytes())[prose.replace("is is", "is")]


@pytest.mark.parametrize("line", ["<<<<<<< HEAD", "沒有引號"])
def test_a_broken_catalogue_is_named_and_kept(root, line):
    run()
    catalogue = root / "translations/zh-TW/50_ours.po"
    edit(catalogue, 'msgid "Yes."\nmsgstr ""', f'msgid "Yes."\n{line}')
    with pytest.raises(CourseError, match="50_ours.po is not a valid catalogue"):
        run()
    assert line in catalogue.read_text("utf-8")


def test_the_lesson_runs_again_only_when_its_code_or_its_outputs_change(root, monkeypatch):
    runs = []

    def kernel(cells, folder):
        runs.append(cells)
        cells[-1].outputs = [nbformat.v4.new_output("stream", text="seen\n")]

    monkeypatch.setattr(execute, "_in_kernel", kernel)
    edit(root / SOURCE, 'check("w_why")', 'check("w_why")\n\n# %%\nprint(1)')
    run()
    edit(root / SOURCE, "is is", "is")
    edit(root / SOURCE, "2 * x", "x + x")
    run()
    assert len(runs) == 1 and "seen" in (root / "notebooks/50_ours.ipynb").read_text()
    edit(root / "solutions/50_ours.ipynb", "seen", "saved by hand")
    run()
    edit(root / SOURCE, "print(1)", "print(2)")
    assert build.stale_files(root / SOURCE) == [root / "solutions/50_ours.ipynb"]
    run()
    run(rerun=True)
    assert len(runs) == 4


@pytest.mark.parametrize(
    ("file", "addition", "stale"),
    [
        ("figures/roc.py", '# a comment\n"""A docstring."""', []),
        ("checking/judge.py", "STRICT = True", []),
        ("datasets.py", "def load_more():\n    return 1", []),
        ("figures/roc.py", "SIZE = 1", ["06_roc_by_hand"]),
        ("data/flights.csv.gz", "more", ["09_capstone"]),
        ("figures/__init__.py", "BLUE = 'red'", ["06_roc_by_hand", "09_capstone"]),
    ],
)
def test_a_lesson_is_stale_only_if_it_uses_what_changed(root, monkeypatch, file, addition, stale):
    shutil.copytree(PACKAGE, root / "course_utils", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(uses, "ROOT", root)
    monkeypatch.setattr(uses, "DATA", root / "course_utils/data")
    names = "06_roc_by_hand", "09_capstone"
    lessons = {name: read_source(ROOT / "solutions" / f"{name}.py") for name in names}
    before = {name: execute.Lesson(lessons[name]).stamp() for name in names}
    with (root / "course_utils" / file).open("a") as stream:
        stream.write(f"\n{addition}\n")
    assert [
        name for name in names if execute.Lesson(lessons[name]).stamp() != before[name]
    ] == stale
