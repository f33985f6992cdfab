"""A synthetic class: every answer's code is distinct, and a quarter of the answers are wrong."""

import ast
import inspect
import pkgutil
import random
import re
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from course_tools.statements import split_cell
from course_utils.catalog import chapters
from course_utils.checking.exercise import Question, Written
from tests.chapters import answers
from tests.support import Notebook

CORE = [name for name, chapter in chapters().items() if chapter.marked and name < "07"]
# A guess at what else students leave in a notebook, each with its share of notebooks.
HABITS = {
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([0, 1])": 0.3,
    "ANSWER(np.array([0, 1]), np.array([0.2, 0.7]))": 0.3,
    "!pip install seaborn\nfrom google.colab import drive\ndrive.mount('/content/drive')": 0.15,
    "import helper\nhelper.show(ANSWER)": 0.03,
    "print(ANSWER(": 0.02,
    "mine = pd.read_csv('my_data.csv')": 0.01,
    "%run helper.py": 0.01,
}

for module in pkgutil.iter_modules(answers.__path__):
    import_module(f"tests.chapters.answers.{module.name}")


@cache
def as_cell(function, name):
    """A test answer with the imports and helpers that it uses, under the exercise's name."""
    tree = ast.parse(inspect.getsource(inspect.getmodule(function)))
    for node in tree.body:
        if hasattr(node, "decorator_list"):
            ours = ("right(", "wrong(")
            node.decorator_list = [
                d for d in node.decorator_list if not ast.unparse(d).startswith(ours)
            ]
    needed, kept = {function.__name__}, []
    statements = split_cell(ast.unparse(tree))
    while more := [s for s in statements if s.binds & needed and s not in kept]:
        kept += more
        needed |= {read for statement in more for read in statement.reads}
    code = "\n".join(s.code for s in statements if s in kept)
    return f"{code}\n{name} = {function.__name__}"


@cache
def usable(name, kind):
    """Answers that stand alone: plain functions that need nothing from the tests."""
    pool = answers.RIGHT[name] if kind == "right" else [f for f, _ in answers.WRONG[name]]
    plain = [f for f in pool if f.__qualname__ in vars(inspect.getmodule(f))]
    cells = [as_cell(function, name) for function in plain]
    return [cell for cell in cells if "course_utils" not in cell and "tests." not in cell]


def submission(chapter, rng, number, habits=HABITS):
    notebook = Notebook(chapter)
    for name, task in notebook.chapter.tasks.items():
        kind = "wrong" if rng.random() < 0.25 else "right"
        if isinstance(task, Written):
            notebook.answer(name, f'{name} = """Because of reason {number}."""')
            continue
        if isinstance(task, Question):
            others = [f'{name} = "{letter}"' for letter in task.explanations]
            others.remove(notebook.right(name))
            notebook.answer(name, rng.choice(others) if kind == "wrong" else notebook.right(name))
            continue
        lines = rng.choice(usable(name, kind)).splitlines()
        for place in reversed(range(len(lines))):
            if lines[place].startswith("def "):
                lines.insert(place + 1, f"    student = {number}")
        notebook.answer(name, "\n".join(lines))
        above = notebook.cells[: notebook.place(notebook.answers[name])]
        if rng.random() < 0.2 and any("X, y = load" in cell["source"] for cell in above):
            notebook.before(name, f"print(X.shape, {number})")  # a scratch cell
    for cell, share in habits.items():
        if rng.random() < share:
            name = rng.choice(list(notebook.checks))
            notebook.insert(notebook.place(notebook.checks[name]), cell.replace("ANSWER", name))
    return notebook


def make_class(folder, students, seed=0, covered=CORE, habits=HABITS):
    rng = random.Random(seed)
    for number in range(students):
        for chapter in covered:
            notebook = submission(chapter, rng, number, habits)
            file = notebook.save(Path(folder, f"s{number:04}", f"{chapter}.ipynb"))
            if any(re.search(r"(import|%run) helper", cell["source"]) for cell in notebook.cells):
                file.with_name("helper.py").write_text("def show(thing):\n    print(thing)\n")


if __name__ == "__main__":
    make_class(sys.argv[1], int(sys.argv[2]))
