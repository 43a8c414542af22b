#!/usr/bin/env python3
"""Fails if modules of src/ import one another in a circle.

A module and the modules inside it count as one, since Rust's privacy treats them so.
"""

import graphlib
import re
import sys
from pathlib import Path

Name = tuple[str, ...]

SOURCE = Path(__file__).resolve().parent.parent / "src"
USE = re.compile(r"^(pub(?:\([^)]*\))? )?use ([^;]+);", re.MULTILINE)

# These types refer to one another by nature. A tree holds the filters of its views, a filter takes a node, and a
# node points to its tree. A node's children are nodes.
TREE = ("tree", "handle")
NODE = ("tree", "node")
CHILDREN = ("tree", "children")


def module_of(file: Path) -> Name:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def paths_in(tree: str) -> list[Name]:
    """The paths that a `use` names: `a::{b, c::d}` names a::b and a::c::d."""
    paths: list[Name] = []
    prefixes: list[Name] = [()]
    path: Name = ()
    for token in re.findall(r"\w+|[{},]", re.sub(r" as \w+", "", tree) + ","):
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token not in "},":
            path += (token,)
            continue
        elif path:
            paths.append(prefixes[-1] + path)
        if token == "}":
            prefixes.pop()
        path = ()
    return paths


def absolute(path: Name, module: Name) -> Name:
    if path[0] in ("crate", "plytree"):
        return path[1:]
    while path[0] == "super":
        module, path = module[:-1], path[1:]
    return module + (path[1:] if path[0] == "self" else path)


def home_of(path: Name, modules: set[Name], imported: dict[Name, Name]) -> Name:
    """The module that defines an item, after any re-exports."""
    while path not in modules and imported.get(path, path) != path:
        path = imported[path]
    while path not in modules:
        path = path[:-1]
    return path


def main() -> None:
    files = {module_of(file): file for file in SOURCE.rglob("*.rs")}
    imported: dict[Name, Name] = {}
    uses: dict[Name, list[Name]] = {module: [] for module in files}
    for module, file in files.items():
        for visibility, tree in USE.findall(file.read_text()):
            for path in paths_in(tree):
                imported[module + path[-1:]] = absolute(path, module)
                if not visibility:
                    uses[module].append(absolute(path, module))

    graph: dict[Name, set[Name]] = {}
    for module, paths in uses.items():
        homes = {home_of(path, set(files), imported) for path in paths}
        graph[module] = {home for home in homes if home != module[: len(home)] and module != home[: len(module)]}
    graph[TREE].clear()
    graph[NODE].discard(CHILDREN)
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        sys.exit("error: these import one another: " + ", ".join("::".join(name) for name in error.args[1]))


if __name__ == "__main__":
    main()
