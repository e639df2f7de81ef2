"""A hash of everything that numba builds into a kernel's machine code.

numba freezes the value of each global that a kernel reads, copies in the helpers that it calls, and
turns the fields of a named tuple into positions. So the hash follows the names in the kernel's
bytecode to their values, and on through each helper. It reads what is loaded, not the source files,
which may have changed since.
"""

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np

from perpend._jit import HELPERS

_PLAIN_VALUES = (int, float, complex, str, bytes, slice, range, np.dtype, type(None))


def fingerprint(kernel: Callable[..., Any], argument_types: Iterable[Any]) -> bytes:
    """The same in every process, until something changes that the machine code depends on."""
    describer = _Describer()
    parts = (_toolchain(), describer.function(kernel), describer.numba_types(argument_types))
    return hashlib.sha256(ascii(parts).encode()).digest()


@cache
def _toolchain() -> object:
    """The versions of the compilers, and the source of this package, which has the intrinsics."""
    source = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    versions = [library.__version__ for library in (numba, llvmlite, np)]
    return sys.version, versions, hashlib.sha256(source).hexdigest()


class _Describer:
    """Turns values into nested lists and tuples whose `repr` holds no address."""

    def __init__(self) -> None:
        self._described: set[object] = set()

    def function(self, function: Any) -> object:
        if function in self._described:
            return _name_of(function)
        self._described.add(function)
        names = sorted(set(_names_in(function.__code__)))
        variables = {
            name: function.__globals__[name] for name in names & function.__globals__.keys()
        }
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            variables[f"free {name}"] = cell.cell_contents
        return (
            _name_of(function),
            self.value(function.__code__),
            self.value(function.__defaults__),
            self._mapping(function.__kwdefaults__ or {}),
            self._mapping(HELPERS.get(function, {})),
            self._mapping(variables),
            self._mapping(_module_attributes(variables.values(), names)),
        )

    def numba_types(self, types: Iterable[Any]) -> object:
        """Their names lack the fields of named tuples."""
        described = []
        for kind in types:
            if isinstance(kind, numba.types.BaseTuple):
                members = list(kind)
            else:
                members = [kind.dtype] if hasattr(kind, "dtype") else []
            tuple_class = getattr(kind, "instance_class", None)
            described.append((str(kind), self.value(tuple_class), self.numba_types(members)))
        return described

    def value(self, value: Any) -> object:
        match value:
            case Enum():
                return self.value(type(value)), value.name
            case np.ndarray() | np.generic():
                content = hashlib.sha256(value.tobytes()).hexdigest()
                return repr(value.dtype), value.shape, value.strides, content
            case _ if isinstance(value, _PLAIN_VALUES):
                return repr(value)
            case tuple():
                return self.value(type(value)), [self.value(item) for item in value]
            case set() | frozenset():
                return sorted(repr(self.value(item)) for item in value)
            case CodeType():
                arguments = value.co_argcount, value.co_kwonlyargcount, value.co_varnames
                instructions = value.co_code, value.co_exceptiontable
                return arguments, instructions, value.co_names, self.value(value.co_consts)
            case FunctionType() if value in HELPERS:
                return self.function(value)
            case type() if issubclass(value, Enum):
                members = {name: member.value for name, member in value.__members__.items()}
                return _name_of(value), self._mapping(members)
            case type() if hasattr(value, "_fields"):
                named_tuple: Any = value
                defaults = self._mapping(named_tuple._field_defaults)
                return _name_of(value), named_tuple._fields, defaults
            case _:  # Such as a function of numpy, for which numba has code of its own.
                return _name_of(value)

    def _mapping(self, values: dict[str, Any]) -> object:
        return [(name, self.value(values[name])) for name in sorted(values)]


def _name_of(value: object) -> str:
    named = value if hasattr(value, "__name__") else type(value)
    return f"{getattr(named, '__module__', '')}.{getattr(named, '__name__', '')}"


def _names_in(code: CodeType) -> Iterator[str]:
    """The globals and attributes that the code reads, also in its inner functions."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _module_attributes(values: Iterable[object], names: list[str]) -> dict[str, object]:
    """Each of the names in each of the modules among the values, and in the modules so found.

    numpy is known by its version instead, since asking it for a name may import or warn.
    """
    attributes = {}
    modules = [value for value in values if isinstance(value, ModuleType)]
    for module in modules:
        if module.__name__.partition(".")[0] == "numpy":
            continue
        for name in names:
            if hasattr(module, name):
                found = attributes[f"{module.__name__}.{name}"] = getattr(module, name)
                if isinstance(found, ModuleType) and found not in modules:
                    modules.append(found)
    return attributes
