"""Prints the user's files that a solution cannot run without, one a line."""

import ast
import os
import sys
from importlib.machinery import PathFinder


def needed(node: ast.AST) -> "list[str]":
    """The modules that it imports, but for those under an `if` or a `try`."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [node.module or ""]
    is_guard = isinstance(node, ast.If) and "__main__" not in ast.dump(node.test)
    if is_guard or isinstance(node, ast.Try):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in needed(child)]


def main() -> None:
    source = sys.argv[1]
    folders = [os.path.dirname(source), *filter(None, sys.argv[2].split(os.pathsep))]
    with open(source, "rb") as file:
        tree = ast.parse(file.read())
    for name in sorted({name.split(".")[0] for name in needed(tree)}):
        found = PathFinder.find_spec(name, folders)
        if found is None or name in sys.builtin_module_names:
            continue
        if found.origin:
            print(found.origin)
        elif PathFinder.find_spec(name) is None:
            print(*found.submodule_search_locations or [], sep="\n")


main()
