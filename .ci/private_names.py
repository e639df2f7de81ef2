"""Fail if one package of Perpend uses a private attribute or a private module of another.

mypy gives the type of each value whose attribute is read, and so the class that defines the
attribute. A name between single underscores, such as `_picture_`, belongs to a protocol and is not
private.
"""

import sys
from collections.abc import Iterator

from mypy.build import BuildResult, build
from mypy.main import process_options
from mypy.nodes import Import, ImportFrom, MemberExpr, MypyFile, TypeInfo
from mypy.server.subexpr import get_subexpressions
from mypy.types import (
    AnyType,
    FunctionLike,
    Instance,
    TupleType,
    Type,
    TypeType,
    TypeVarType,
    UnionType,
    get_proper_type,
)

_OF_OTHER_LIBRARIES = {"_asdict", "_fields", "_make", "_replace", "_get_column_array"}


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("_") and name not in _OF_OTHER_LIBRARIES


def package_of(module: str) -> str:
    return ".".join(module.split(".")[:2])


def classes_of(kind: Type | None) -> Iterator[TypeInfo]:
    match get_proper_type(kind):
        case Instance(type=found) | TupleType(partial_fallback=Instance(type=found)):
            yield found
        case UnionType(items=items):
            for item in items:
                yield from classes_of(item)
        case TypeType(item=item) | TypeVarType(upper_bound=item):
            yield from classes_of(item)
        case FunctionLike() as function if function.is_type_obj():
            yield function.type_object()


def faults_in(tree: MypyFile, checked: BuildResult) -> Iterator[tuple[int, str]]:
    own = package_of(tree.fullname)
    for statement in tree.imports:
        if isinstance(statement, ImportFrom) and statement.id.startswith("perpend."):
            parts = [*statement.id.split(".")[2:], *(name for name, _ in statement.names)]
            if package_of(statement.id) != own and any(map(is_private, parts)):
                yield statement.line, f"imports a private name from {statement.id}"
        if isinstance(statement, Import):
            for module, _ in statement.ids:
                foreign = module.startswith("perpend.") and package_of(module) != own
                if foreign and any(map(is_private, module.split(".")[2:])):
                    yield statement.line, f"imports {module}"
    for node in get_subexpressions(tree):
        if isinstance(node, MemberExpr) and is_private(node.name):
            kind = checked.types.get(node.expr)
            # `_jit` imports no other package, so its untyped values are numba's and LLVM's.
            if isinstance(get_proper_type(kind), AnyType) and own != "perpend._jit":
                yield node.line, f"reads {node.name} of a value that has no type"
            for found in classes_of(kind):
                owner = found.get_containing_type_info(node.name)
                if owner is not None and package_of(owner.module_name) != own:
                    yield node.line, f"reads {owner.fullname}.{node.name}"


def main() -> int:
    sources, options = process_options(["src"])
    options.incremental, options.preserve_asts, options.export_types = False, True, True
    checked = build(sources, options)
    faults = {
        (tree.path, line, fault)
        for name, tree in checked.files.items()
        if name.startswith("perpend.")
        for line, fault in faults_in(tree, checked)
    }
    for path, line, fault in sorted(faults):
        print(f"{path}:{line}: {fault}")
    print(f"Uses of another package's private names: {len(faults)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
