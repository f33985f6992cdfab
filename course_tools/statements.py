"""Split a code cell into top-level statements, and say which names each one touches."""

import ast
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from course_utils.checking.reading import is_untouched

ANY_NAME = "*"
Kind = Literal["import", "def", "constant", "broken", "other"]
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_DEFINES = re.compile(r"^[ \t]*(?:def|class)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
_TOP_LEVEL = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b)", re.MULTILINE)
_MOST_CUTS = 4
# Strings and comments are matched as well, so that nothing inside them is taken for a magic.
_MAGIC = re.compile(
    r"""^(?P<indent>[ \t]*+)(?P<target>\w[\w, ]*+=[ \t]*+)?
        (?P<magic>(?:%+[a-zA-Z]|!(?!=)|\?|[\w.]++\?|(?:pip3?|conda|mamba|uv)\ +[a-z-](?!f\ ))
        (?:\\\n|.)*)
    | \#.* | (?P<quotes>\"{3}|'{3})(?s:\\.|.)*?(?:(?P=quotes)|\Z)
    | "(?:\\.|[^"\n])*+"? | '(?:\\.|[^'\n])*+'?""",
    re.MULTILINE | re.VERBOSE,
)
_WRAPS_PYTHON = r"%%(?:time|capture|prun)\b"
# These change nothing that an answer could see.
_IDLE_MAGIC = re.compile(
    rf"[^%]|{_WRAPS_PYTHON}|%(?:pip|conda|matplotlib|config|timeit|(?:re)?load_ext|autoreload)\b"
)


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
    good, rest = source, ""
    with warnings.catch_warnings(action="ignore"):
        for _ in range(_MOST_CUTS):
            try:
                nodes = [part for node in _parse(good).body for part in _single_imports(node)]
                return (*map(_analyse, nodes), *([_broken(rest)] if rest else []))
            except _UNPARSABLE as error:
                above = good.split("\n")[: getattr(error, "lineno", None) or 0]
                starts = [match.start() for match in _TOP_LEVEL.finditer("\n".join(above).rstrip())]
                cut = max(starts, default=0)
                good, rest = source[:cut], source[cut:]
    return (_broken(source),)


def _broken(code: str) -> Statement:
    names = frozenset(first or second for first, second in _DEFINES.findall(code))
    return Statement(code, "broken", names | {ANY_NAME})


def _parse(source: str) -> ast.Module:
    with suppress(SyntaxError):
        return ast.parse(source)
    if source.lstrip().startswith("%%") and not re.match(_WRAPS_PYTHON, source.lstrip()):
        return ast.parse(f"get_ipython().run_cell({source!r})")
    return ast.parse(_MAGIC.sub(_as_python, textwrap.dedent(source)))


def _as_python(match: re.Match[str]) -> str:
    """IPython's own translation takes time in the square of a cell's length."""
    if not (magic := match["magic"]):
        return match[0]
    name, _, line = magic[1:].partition(" ")
    if name == "time" and line.strip():
        code = line.strip()
    elif _IDLE_MAGIC.match(magic) and not match["target"]:
        code = "pass"
    else:
        code = f"get_ipython().run_line_magic({name!r}, {line!r})"
    lines_lost = magic.count("\n") - code.count("\n")
    return match["indent"] + (match["target"] or "") + code + "\n" * lines_lost


def _single_imports(node: ast.stmt) -> list[ast.stmt]:
    """In `import a, b`, the lack of one must not cost the other."""
    return [ast.Import([name]) for name in node.names] if isinstance(node, ast.Import) else [node]


def _analyse(node: ast.stmt) -> Statement:
    code = ast.unparse(node)
    try:
        module = symtable.symtable(code, "cell", "exec")
    except SyntaxError:
        return _broken(code)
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
