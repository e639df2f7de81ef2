"""A stale, damaged or unwritable cache costs a compilation, and never the answer."""

import json
import sys

import pytest

# For each way in which a value gets into machine code: its definition in another module, with a
# blank for what changes, and the expression that reads it. That gives 1 at first, and then 2.
NUMBER, FIELDS = (1, 2), ("'a b'", "'b a'")
CASES = {
    "constant": ("CONNECTED = {}", NUMBER, "CONNECTED"),
    "in_helper": ("DEEP = {}\n@helper\ndef deep(): return DEEP", NUMBER, "deep()"),
    "helper_body": ("@helper\ndef body(): return {}", NUMBER, "body()"),
    "inner_function": ("INNER = {}", NUMBER, "(lambda: INNER)()"),
    "nested_tuple": ("PAIRS = ((0, {}), (0, 0))", NUMBER, "PAIRS[0][1]"),
    "array": ("ARRAY = np.zeros(2000, int); ARRAY[999] = {}", NUMBER, "ARRAY[999]"),
    "numpy_scalar": ("SCALAR = np.uint8({})", NUMBER, "SCALAR"),
    "module_attribute": ("ATTRIBUTE = {}", NUMBER, "values.ATTRIBUTE"),
    "default": ("@helper\ndef default(x={}): return x", NUMBER, "default()"),
    "closure": ("closed = (lambda x: helper(lambda: x))({})", NUMBER, "closed()"),
    "enum": ("class Code(IntEnum): A = {}", NUMBER, "Code.A.value"),
    "tuple_class": ("Made = namedtuple('Made', {})", FIELDS, "Made(1, 2).a"),
    "argument_class": ("Given = namedtuple('Given', {})", FIELDS, "argument.a"),
    "unchanged": ("SAME = 1; UNUSED = {}", NUMBER, "SAME"),
}

VALUES = """
from collections import namedtuple
from enum import IntEnum
import numpy as np
from perpend._jit import helper
"""

KERNELS = """
import values
from values import *
from perpend._jit import Kernel
from perpend._jit.callbacks import Bound, Callback
from perpend._jit.intrinsics import call

@Callback
def callback(pointer, number):
    return pointer[0].a * CONNECTED * number

@Kernel
def call_back(function, data):
    return call(Bound(function, data), 1.0)
"""

ASK_ALL = f"""
import json, kernels, values
from perpend._jit import HOT
given, answers = values.Given(1, 2), {{}}
for name in {list(CASES)}:
    kernel = getattr(kernels, "read_" + name).for_work(HOT)
    argument = given if name == "argument_class" else 0
    answers[name] = [kernel(argument), len(kernel.stats.cache_hits)]
bound, kept = kernels.callback.bound(given, [1.0])
answer = kernels.call_back.for_work(HOT)(*bound)
answers["callback"] = [answer, kernels.callback._compiled.cache_hits]
print(json.dumps(answers))
"""


def test_a_changed_value_is_recompiled_and_nothing_else_is(project):
    def answers(version, hash_seed):
        lines = [text.format(blanks[version]) for text, blanks, _ in CASES.values()]
        project.write(values=VALUES + "\n".join(lines))
        return json.loads(project.run(ASK_ALL, PYTHONHASHSEED=hash_seed))

    kernels = [
        f"@Kernel\ndef read_{name}(argument): return {expression}"
        for name, (_, _, expression) in CASES.items()
    ]
    project.write(kernels=KERNELS + "\n".join(kernels))
    compiled, loaded, names = 0, 1, [*CASES, "callback"]
    assert answers(0, "1") == {name: [1, compiled] for name in names}
    files = project.cached()
    assert answers(0, "2") == {name: [1, loaded] for name in names}
    changed = {name: [2, compiled] for name in names}
    assert answers(1, "3") == changed | {"unchanged": [1, loaded], "callback": [4, compiled]}
    assert project.cached() == files


SMALL = """
from collections import namedtuple
from perpend._jit import HOT, Kernel
from perpend._jit.callbacks import Bound, Callback
from perpend._jit.intrinsics import call

Data = namedtuple("Data", "factor")

@Callback
def times(pointer, number):
    return pointer[0].factor * number

@Kernel
def call_back(function, data):
    return call(Bound(function, data), 7.0)

def ask():
    bound, kept = times.bound(Data(6), [1.0])
    kernel = call_back.for_work(HOT)
    answer = kernel(*bound)
    loaded = kernel.stats.cache_hits and times._compiled.cache_hits
    print(answer, "loaded" if loaded else "compiled")
"""

ASK = "import small; small.ask()"


def flip_a_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


def test_a_damaged_file_is_replaced(project):
    project.write(small=SMALL)
    assert project.run(ASK) == "42.0 compiled"
    for damage in (lambda _: b"", lambda content: content[: len(content) // 2], flip_a_bit):
        for file in project.cached():
            file.write_bytes(damage(file.read_bytes()))
        assert project.run(ASK) == "42.0 compiled"
    assert project.run(ASK) == "42.0 loaded"
    for file in project.cached():  # Now it can be neither read nor written.
        file.unlink()
        file.mkdir()
    assert project.run(ASK) == "42.0 compiled"
    assert project.cached() == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of a file")
def test_a_full_disk(project):
    project.write(small=SMALL)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert project.run(f"{limit}; {ASK}") == "42.0 compiled"
    assert project.cached() == []


def test_no_folder_can_be_written_to(project):
    project.write(small=SMALL)
    read_only = (
        "import os, unittest.mock\n"
        "os.makedirs = unittest.mock.Mock(side_effect=OSError(30, 'Read-only file system'))"
    )
    assert project.run(f"{read_only}\n{ASK}") == "42.0 compiled"
    assert not project.cache.exists()
