"""Imports run one way. Those inside functions, and those only for type checking, count too."""

import ast
import re
from graphlib import TopologicalSorter

from scripts.harness.support import ROOT
from skimlight.methods import METHODS

# From the bottom up. A part may import from itself and from the layers below, but not from its neighbours.
LAYERS = [
    {"errors", "methods", "version"},
    {"arrays", "document"},
    {"runtime"},
    {"models"},
    {"readers", "text"},
    {"languages"},
    {"dictionary", "indexes"},
    {"knowledge"},
    {"lookup", "page"},
    {"definitions", "highlights"},
    {"terms"},
    {"papers"},
    {"book", "outline", "questions"},
    {"library"},
    {"notebook"},
    {"install"},
    {"__init__", "web"},
    {"cli"},
    {"__main__"},
]
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts}
RANKING = {"book", "definitions", "highlights", "outline", "page", "papers", "questions", "terms", "text"}
DOWNLOADS = {"skimlight.questions.download", "skimlight.questions.hub_worker"}
OUTSIDE_WORLD = {
    "click",
    "flask",
    "huggingface_hub",
    "requests",
    "socket",
    "skimlight.indexes.download",
    "skimlight.knowledge.live",
    "skimlight.runtime.session",
}
FILES = {
    ".".join(path.relative_to(ROOT / "server").with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "server" / "skimlight").rglob("*.py")
}


def imported_by(module):
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)


def part_of(module):
    return [*module.split("."), "__init__"][1]


IMPORTS = {module: set(imported_by(module)) for module in FILES}


def test_there_are_no_import_cycles():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= set(FILES)


def test_no_part_imports_from_its_own_layer_or_above():
    assert set(map(part_of, FILES)) == set(LAYER_OF)
    assert not [
        (module, other)
        for module in FILES
        for other in IMPORTS[module] & set(FILES)
        if part_of(other) != part_of(module) and LAYER_OF[part_of(other)] >= LAYER_OF[part_of(module)]
    ]


def test_ranking_knows_neither_the_edges_nor_the_network():
    reached = {module for module in FILES if part_of(module) in RANKING} - DOWNLOADS
    while new := set().union(*(IMPORTS.get(module, ()) for module in reached)) - reached:
        reached |= new
    assert not [name for name in reached for world in OUTSIDE_WORLD if f"{name}.".startswith(f"{world}.")]


def test_scripts_and_tests_share_only_the_harness():
    for folder, others in (
        ("scripts", "tests"),
        ("tests", r"scripts(?!\.harness)"),
        ("scripts/harness", r"scripts(?!\.harness)"),
    ):
        for path in (ROOT / folder).rglob("*.py"):
            assert not re.search(rf"^\s*(from|import) ({others})\b", path.read_text("utf-8"), re.M), path


def test_every_method_in_the_table_loads():
    assert all(callable(method.load()) for methods in METHODS.values() for method in methods.values())
