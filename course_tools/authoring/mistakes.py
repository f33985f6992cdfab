"""Take the code of the known mistakes out of the checks, since it is close to the solutions."""

import ast

Definition = ast.FunctionDef | ast.ClassDef


def without_mistakes(sources: dict[str, str]) -> dict[str, str]:
    """The checks, by path. A mistake keeps its name and message, but not its body or helpers."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef) and any(map(_is_mistake, node.decorator_list)):
            node.body = [ast.Expr(ast.Constant(...))]
    while _drop_unused(trees):
        pass
    return {path: ast.unparse(tree) + "\n" for path, tree in trees.items()}


def _is_mistake(decorator: ast.expr) -> bool:
    return isinstance(decorator, ast.Call) and getattr(decorator.func, "attr", "") == "mistake"


def _drop_unused(trees: dict[str, ast.Module]) -> bool:
    """Remove the helpers, and the imports of them, that nothing uses. Say whether any were."""
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    # `shared.helper` counts as a use, as does `from ...shared import helper`.
    wanted_elsewhere = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    wanted_elsewhere |= {alias.name for node in nodes for alias in _helpers_imported(node)}
    dropped = False
    for tree in trees.values():
        read = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        for node in tree.body.copy():
            imported = _helpers_imported(node)
            for alias in [alias for alias in imported if (alias.asname or alias.name) not in read]:
                imported.remove(alias)
                dropped = True
            emptied = isinstance(node, ast.ImportFrom) and not node.names
            helper = node.name if isinstance(node, Definition) and not node.decorator_list else ""
            if emptied or (helper and helper not in read | wanted_elsewhere):
                tree.body.remove(node)
                dropped = True
    return dropped


def _helpers_imported(node: ast.AST) -> list[ast.alias]:
    if not isinstance(node, ast.ImportFrom):
        return []
    return node.names if node.level or str(node.module).startswith("course_checks.") else []
