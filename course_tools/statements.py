"""Split a code cell into top-level statements, and say which names each one touches."""

import ast
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Literal

from course_utils.checking.reading import is_untouched

ANY_NAME = "*"
MOST_STATEMENTS = 5_000
Kind = Literal["import", "def", "constant", "broken", "other"]
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_DEFINES = re.compile(r"^[ \t]*(?:def|class)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
_TOKEN = re.compile(
    r"""(?P<opens>[(\[{]) | (?P<closes>[)\]}]) | (?P<newline>\n) | \\\n | \#.*
    | (?P<quotes>"{3}|'{3})(?s:\\.|.)*?(?:(?P=quotes)|\Z)
    | "(?s:\\.|[^"\n])*+"? | '(?s:\\.|[^'\n])*+'?""",
    re.VERBOSE,
)
_NEW_BLOCK = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[^\s#)\]}]")
_MAGIC = re.compile(
    r"(?P<indent>[ \t]*+)(?P<target>\w[\w, ]*+=[ \t]*+)?"
    r"(?P<magic>(?:%+[a-zA-Z]|!|[\w.]*+\?|(?:pip3?|conda|mamba|uv) +(?:--|[a-z]{4}))(?:\\\n|.)*+)"
)
_WRAPS_PYTHON = "%%time", "%%capture", "%%prun"
# These change nothing that an answer could see.
_IDLE_MAGICS = """%%bash %%html %%latex %%markdown %%sh %%timeit %autoreload %conda %config %history
    %load_ext %ls %matplotlib %pip %pwd %reload_ext %timeit %who %whos""".split()


@dataclass(frozen=True)
class Statement:
    code: str  # normalised, so comments and layout make no difference
    kind: Kind
    binds: frozenset[str]
    reads: frozenset[str] = frozenset()
    alters: frozenset[str] = frozenset()  # `a` in `a.b = 1` or `a[0] = 1`
    checks: frozenset[str] = frozenset()  # `f` in `check("f")`

    @property
    def for_ipython(self) -> bool:
        """Whether only IPython can tell what it does."""
        return self.kind == "broken" or "get_ipython" in self.reads


@lru_cache(maxsize=2048)
def split_cell(source: str) -> tuple[Statement, ...]:
    """Where a cell stops being valid Python, the rest of it is one broken statement."""
    magic = (source.split(maxsplit=1) or [""])[0]
    if magic.startswith("%%") and magic not in _WRAPS_PYTHON:
        source = "" if magic in _IDLE_MAGICS else f"get_ipython().run_cell({source!r})"
    statements: list[Statement] = []
    with warnings.catch_warnings(action="ignore"):
        for start, block in _blocks(source := textwrap.dedent(source)):
            try:
                nodes = (part for node in ast.parse(block).body for part in _single_imports(node))
                statements += list(map(_analyse, islice(nodes, MOST_STATEMENTS + 1)))
            except _UNPARSABLE:
                return *statements, _broken(source[start:])
            if len(statements) > MOST_STATEMENTS:
                break
    return tuple(statements)


def _blocks(source: str) -> Iterator[tuple[int, str]]:
    """Where each top-level block starts, and its text with the magics turned into Python.

    It reads the cell once. IPython's own translation reads it again for every magic.
    """
    lines: list[str] = []
    start = at = 0
    is_decorated = False
    while at < len(source):
        if _NEW_BLOCK.match(source, at):
            if lines and not is_decorated:
                yield start, "".join(lines)
                start, lines = at, []
            is_decorated = source[at] == "@"
        magic = _MAGIC.match(source, at)
        end = magic.end() if magic else _end_of_line(source, at)
        lines.append(_as_python(magic) if magic else source[at:end])
        at = end
    yield start, "".join(lines)


def _end_of_line(source: str, at: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(source, at):
        depth += (token.lastgroup == "opens") - (token.lastgroup == "closes")
        if token.lastgroup == "newline" and depth <= 0:
            return token.end()
    return len(source)


def _as_python(match: re.Match[str]) -> str:
    name, _, line = match["magic"].partition(" ")
    is_idle = name[0] != "%" or name in (*_IDLE_MAGICS, *_WRAPS_PYTHON)
    if name == "%time" and line.strip():
        code = line.strip()
    elif is_idle and not match["target"]:
        code = "pass"
    else:
        code = f"get_ipython().run_line_magic({name[1:]!r}, {line!r})"
    return match["indent"] + (match["target"] or "") + code


def _broken(code: str) -> Statement:
    names = frozenset(first or second for first, second in _DEFINES.findall(code))
    return Statement(code, "broken", names | {ANY_NAME})


def _single_imports(node: ast.stmt) -> list[ast.stmt]:
    """In `import a, b`, the lack of one must not cost the other."""
    return [ast.Import([name]) for name in node.names] if isinstance(node, ast.Import) else [node]


def _analyse(node: ast.stmt) -> Statement:
    code = ast.unparse(node)
    module = symtable.symtable(code, "cell", "exec")
    symbols = [
        symbol
        for scope in _scopes(module)
        for symbol in scope.get_symbols()
        if scope is module or symbol.is_global()
    ]
    binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in symbols if s.is_referenced()}
    alters, checks = set(), set()
    for part in ast.walk(node):
        match part:
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                alters |= {n.id for n in ast.walk(part.value) if isinstance(n, ast.Name)} & reads
            case ast.AugAssign(target=ast.Name(name)) if name in binds:
                reads.add(name)
            case ast.alias(name="*") | ast.Name(id="exec" | "globals" | "get_ipython"):
                binds.add(ANY_NAME)
            case ast.Call(
                func=ast.Name(id="check") | ast.Attribute(attr="check"),
                args=[ast.Constant(str(name)) | ast.Name(name)],
            ):
                checks.add(name)
    return Statement(code, _kind(node), *map(frozenset, (binds, reads, alters, checks)))


def _scopes(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    yield table
    for child in table.get_children():
        yield from _scopes(child)


def _kind(node: ast.stmt) -> Kind:
    match node:
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.FunctionDef():
            return "def"
        case ast.Assign(value=ast.Constant()):
            return "constant"
    return "other"


def is_starter(statement: Statement, starter: str) -> bool:
    """Whether a statement is the starter as handed out, or a function with nothing in it."""
    if statement.kind != "def":
        return statement in split_cell(starter)
    return is_untouched(statement.code, starter)
