"""Ways of working that pass in a kernel. In each, one answer needs `middle` from somewhere."""

from typing import NamedTuple

from tests.support import Notebook

AREA = "auc_trapezoid"
HELPER = "def middle(a):\n    return (a[1:] + a[:-1]) / 2\n"
WRONG_HELPER = "def middle(a):\n    return a[1:]\n"
USES_HELPER = "def auc_trapezoid(fpr, tpr):\n    return np.diff(fpr) @ middle(tpr)"


class Style(NamedTuple):
    cells: list[str]  # above the answer
    files: dict[str, str] = {}

    def made(self, helper=HELPER):
        """The notebook and its files, with HELPER and its RULE filled in."""
        rule = "lambda a: " + helper.rpartition("return ")[2].strip()

        def filled(text):
            return text.replace("HELPER", helper).replace("RULE", rule)

        notebook = Notebook().answer(AREA, USES_HELPER)
        for cell in self.cells:
            notebook.before(AREA, filled(cell))
        return notebook, {name: filled(text).encode() for name, text in self.files.items()}


def lazily(files):
    return {name: content.__bytes__ for name, content in files.items()}


MODULE = {"helper.py": "HELPER"}
STYLES = {
    "two modules in one import": Style(["import math, helper\nmiddle = helper.middle"], MODULE),
    "an import in a function": Style(
        ["def middle(a):\n    import helper\n    return helper.middle(a)"], MODULE
    ),
    "an import in a try": Style(
        ["try:\n    from helper import middle\nexcept ImportError:\n    middle = abs"], MODULE
    ),
    "a helper that imports another": Style(
        ["from first import *"], {"first.py": "from helper import middle", **MODULE}
    ),
    "a helper that a scratch line sets up": Style(
        ["from helper import *", "choose()"],
        {"helper.py": "def choose():\n    global f\n    f = RULE\nmiddle = lambda a: f(a)"},
    ),
    "a package": Style(
        ["from utils.rates import middle"], {"utils/__init__.py": "", "utils/rates.py": "HELPER"}
    ),
    "a module one folder up": Style(
        ["import sys\nsys.path.append('../src')", "from helper import middle"],
        {"../src/helper.py": "HELPER"},
    ),
    "a data file": Style(
        ["middle = eval(pd.read_csv('weights.csv').rule[0])"], {"weights.csv": "rule\nRULE"}
    ),
    "a file that only a helper names": Style(
        ["from helper import middle"],
        {"helper.py": "middle = eval(open('data/rule.txt').read())", "data/rule.txt": "RULE"},
    ),
    "a file found by a pattern": Style(
        ["import glob\nmiddle = eval(open(glob.glob('*/*')[0]).read())"], {"inputs/x": "RULE"}
    ),
    "a file that a scratch cell writes": Style(
        [
            "pd.DataFrame({'rule': ['RULE'], 'rows': len(students)}).to_json('r')",
            "middle = eval(pd.read_json('r').rule[0])",
        ]
    ),
    "a copied file": Style(
        ["import shutil\nshutil.copy('helper.py', 'mine.py')", "from mine import middle"], MODULE
    ),
    "%run": Style(["%run ./helper.py"], MODULE),
    "%run -i": Style(["%run -i helper.py"], {"helper.py": "len(students)\nHELPER"}),
    "%run of a notebook": Style(["%run helper.ipy"], {"helper.ipy": "%time 1\nHELPER"}),
    "run with no percent sign": Style(["run helper.py"], MODULE),
    "%cd": Style(["%cd lib", "from helper import middle"], {"lib/helper.py": "HELPER"}),
    "%%writefile -a": Style(
        ["%%writefile m.py\none = 1", "%%writefile -a m.py\n\nHELPER", "from m import middle, one"]
    ),
    "%%capture over %%time": Style(["%%capture\n%%time\nHELPER"]),
    "what %%capture caught": Style(["%%capture out\nprint('RULE')", "middle = eval(out.stdout)"]),
    "%pylab": Style(["%pylab inline", "HELPER", "middle = [middle][argmax([1])]"]),
    "x = %time f()": Style(["middle = %time (RULE)"]),
    "%env": Style(["%env MINE=RULE", "import os\nmiddle = eval(os.environ['MINE'])"]),
    "the last output": Style(["RULE", "middle = Out[max(Out)]"]),
    "pasted prompts": Style([">>> middle = RULE"]),
    "await": Style(["async def get():\n    return RULE", "middle = await get()"]),
    "a setting": Style(
        [
            "import sklearn\nif len(students):\n    sklearn.set_config(transform_output='pandas')",
            "HELPER",
            "middle = StandardScaler().fit_transform([[0.0]]).columns.size and middle",
        ]
    ),
    "a method added to a library's class": Style(
        ["pd.Series.rule = staticmethod(RULE)", "from pandas import Series\nmiddle = Series.rule"]
    ),
}
