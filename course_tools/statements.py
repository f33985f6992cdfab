"""Split a code cell into top-level statements, and say which names each one touches."""

import ast
import re
import symtable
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
_TOP_LEVEL = re.compile(r"^[^\s#)\]}]", re.MULTILINE)
_RUNS_FILE = re.compile(r"^%run +(?:-i +)?(\w+)\.py *$", re.MULTILINE)
_RUNS_PYTHON = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|^([ \t]*)%time[ \t]+", re.MULTILINE)
_WRITES_FILE = re.compile(r"\s*%%writefile\s+(\S+)[ \t]*\n(.*)", re.DOTALL)
_BARE_SHELL = re.compile(r"^([ \t]*)(?=(?:pip3?|conda|mamba|uv) +[a-z-])", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    code: str  # normalised, so comments and layout make no difference
    kind: Kind
    binds: frozenset[str]
    reads: frozenset[str] = frozenset()
    alters: frozenset[str] = frozenset()  # `a` in `a.b = 1` or `a[0] = 1`
    checks: frozenset[str] = frozenset()  # `f` in `check("f")`


@lru_cache(maxsize=2048)
def split_cell(source: str) -> tuple[Statement, ...]:
    """Where a cell stops being valid Python, the rest of it is one broken statement."""
    ends = [match.start() for match in _TOP_LEVEL.finditer(source)][:50]
    with warnings.catch_warnings(action="ignore"):
        for end in [len(source), *reversed(ends)]:
            with suppress(*_UNPARSABLE):
                good, rest = tuple(map(_analyse, _parse(source[:end]).body)), source[end:]
                return (*good, _broken(rest)) if rest else good
    return (_broken(source),)


def _broken(code: str) -> Statement:
    names = frozenset(first or second for first, second in _DEFINES.findall(code))
    return Statement(code, "broken", names)


def _parse(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

        if match := _WRITES_FILE.match(source):
            return ast.parse(f"__import__('pathlib').Path({match[1]!r}).write_text({match[2]!r})")
        source = _BARE_SHELL.sub(r"\1!", _RUNS_PYTHON.sub(r"\1", source))
        source = _RUNS_FILE.sub(r"from \1 import *", source)
        return ast.parse(TransformerManager().transform_cell(source))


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
            case ast.alias(name="*") | ast.Name(id="exec" | "globals"):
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
