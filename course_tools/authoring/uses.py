"""Which of `course_utils`' code and data a piece of code uses, as far as its imports tell."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import course_utils
from course_tools.authoring.source import PACKAGE, ROOT

DATA = PACKAGE / "data"
_CHECKER = "check", "hint", "solution", "progress"  # no lesson's output depends on these
_Definition = ast.FunctionDef | ast.ClassDef
_parse = cache(ast.parse)
Used = dict[Path, list[ast.stmt]]  # by module, the statements in use; a data file has none


def used_by(sources: Iterable[str]) -> Used:
    used: Used = {}
    wanted: dict[Path, set[str]] = {}
    pending: list[ast.AST] = [_parse(source) for source in sources]
    data = data_names()
    while pending:
        code = pending.pop()
        texts = {node.value for node in _nodes(code) if isinstance(node, ast.Constant)}
        used |= {DATA / name: [] for name in data & texts}
        for file, name in _imports(code):
            if name not in wanted.setdefault(file, set()):
                wanted[file].add(name)
                tree = _parse(file.read_bytes())
                before, used[file] = used.get(file, []), _needed(tree, wanted[file])
                pending += [statement for statement in used[file] if statement not in before]
    return dict(sorted(used.items()))


def data_names() -> set[str]:
    files = (file for file in DATA.rglob("*") if file.is_file() and file.name != "README.md")
    return {file.relative_to(DATA).as_posix() for file in files}


def _imports(code: ast.AST) -> Iterator[tuple[Path, str]]:
    """Each module that is run, with a name that is taken from it, or "*" for any."""
    for node in _nodes(code):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _import(alias.name, "*")
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield from _import(str(node.module), alias.name)


def _import(module: str, name: str) -> Iterator[tuple[Path, str]]:
    if module == "course_utils" and (name == "*" or name in course_utils._HOMES):
        for export, home in course_utils._HOMES.items():
            if name in (export, "*") and export not in _CHECKER:
                yield from _import(f"course_utils.{home}", export)
    elif module.startswith("course_utils"):
        if module_file(f"{module}.{name}").exists():
            module, name = f"{module}.{name}", "*"
        while "." in module:  # importing a module runs its packages too
            if module_file(module).exists():
                yield module_file(module), name
            module, name = module.rpartition(".")[0], ""


def module_file(module: str) -> Path:
    path = ROOT.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def _needed(module: ast.Module, names: set[str]) -> list[ast.stmt]:
    """The module less the functions and classes that `names` do not lead to."""
    needed = [
        statement
        for statement in module.body
        if not isinstance(statement, _Definition) or names & {statement.name, "*"}
    ]
    read = {name for statement in needed for name in _names(statement)}
    return needed if read <= names else _needed(module, names | read)


@cache
def _nodes(code: ast.AST) -> list[ast.AST]:
    return list(ast.walk(code))


@cache
def _names(code: ast.AST) -> set[str]:
    return {node.id for node in _nodes(code) if isinstance(node, ast.Name)}


def meaning(code: object) -> object:
    """Code without its comments, docstrings and layout, the same in every version of Python."""
    if isinstance(code, list):
        return [meaning(part) for part in code if not is_docstring(part)]
    if not isinstance(code, ast.AST):
        return code
    parts = {name: meaning(part) for name, part in ast.iter_fields(code) if part not in (None, [])}
    return type(code).__name__, parts


def is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
