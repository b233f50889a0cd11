"""What a student might do to pasted code. Each function takes and returns a file's text."""

import ast
import builtins
import keyword
import re


def taken(text, *names):
    """Keep only these functions and classes."""
    nodes = [node for node in ast.parse(text).body if getattr(node, "name", "") in names]
    assert len(nodes) == len(names)
    return "\n\n".join(ast.get_source_segment(text, node) for node in nodes) + "\n"


def renamed(text):
    """Change every name but Python's own, and the text of every message."""
    own = {*keyword.kwlist, *dir(builtins), *dir(list), *dir(str)}
    pattern = r"\b[A-Za-z_]\w*\b(?![\"'])"
    return re.sub(pattern, lambda word: word[0] if word[0] in own else f"my_{word[0]}", text)


class _Stripper(ast.NodeTransformer):
    def visit_arg(self, node):
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node):
        node.returns = None
        if ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
        return self.generic_visit(node)

    def visit_AnnAssign(self, node):
        return ast.Assign([node.target], node.value, lineno=0) if node.value else ast.Pass()


def stripped(text):
    """Remove comments, type hints and the functions' docstrings, and lay the rest out anew."""
    return ast.unparse(_Stripper().visit(ast.parse(text)))


class _Annotator(ast.NodeTransformer):
    def visit_FunctionDef(self, node):
        node.body.insert(0, ast.Expr(ast.Constant("My own work.")))
        return self.generic_visit(node)

    def visit_Assign(self, node):
        if len(node.targets) > 1 or isinstance(node.targets[0], ast.Tuple):
            return node
        hint = ast.parse("dict[str, int] | None", mode="eval").body
        return ast.AnnAssign(node.targets[0], hint, node.value, simple=1)


def annotated(text):
    """Add docstrings, type hints and a comment on every line."""
    return ast.unparse(_Annotator().visit(ast.parse(text))).replace("\n", "  # it's (mine\n")


def reordered(text):
    tree = ast.parse(text)
    for node in [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]:
        node.body.reverse()
    return ast.unparse(tree)


def reformatted(text):
    """Indent with tabs, and put each result in parentheses, on a line of its own."""
    text = ast.unparse(ast.parse(text)).replace("    ", "\t")
    return re.sub(r"(?m)^(\t+)return (.+)$", r"\1return (\n\2\n\1)", text)


def in_every_way(text):
    return renamed(reformatted(reordered(stripped(text))))


DISGUISES = [str, renamed, stripped, annotated, reordered, reformatted, in_every_way]
