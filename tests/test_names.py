"""A search for a name should have one answer."""

import ast
from collections import defaultdict
from pathlib import Path

import motifstudio


def test_no_two_classes_share_a_name():
    files = defaultdict(list)
    for path in Path(motifstudio.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                files[node.name].append(str(path))
    assert "Sequences" in files
    assert {name: found for name, found in files.items() if len(found) > 1} == {}
