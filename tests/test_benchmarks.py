"""The benchmarks are too slow to run here, and fetch their peers. But what they take from roundbook must exist."""

import ast
from pathlib import Path
from pkgutil import resolve_name


def test_every_name_that_a_benchmark_imports_from_the_project_exists():
    trees = (ast.parse(path.read_bytes()) for path in (Path(__file__).parent.parent / "benchmarks").rglob("*.py"))
    imports = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    own = [f"{node.module}.{each.name}" for node in imports for each in node.names]
    own = [name for name in own if name.startswith(("roundbook.", "tests."))]

    assert len(list(map(resolve_name, own))) > 50
