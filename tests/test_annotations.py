"""From Python 3.14, a class's annotations are evaluated late, among its own fields."""

import ast

from tests.harness import REPOSITORY


def hidden_names(cls):
    fields = [node for node in cls.body if isinstance(node, ast.AnnAssign)]
    used = {n.id for f in fields for n in ast.walk(f.annotation) if isinstance(n, ast.Name)}
    methods = {node.name for node in cls.body if isinstance(node, ast.FunctionDef)}
    return used & ({field.target.id for field in fields} | methods)


def test_no_field_hides_a_name_that_an_annotation_beside_it_uses():
    found = [
        (path.name, node.name, names)
        for path in (REPOSITORY / "engine").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef) and (names := hidden_names(node))
    ]
    assert found == []
