"""A child that is forked during another thread's first call can make the same call."""

import os

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")

SCRATCH = """
from perpend._jit import Kernel

@Kernel
def double(number):
    return 2 * number
"""

# The thread stops at one moment of its call, and goes on a little after the fork was asked for.
FORK = """
import os, signal, sys, threading, time, warnings
import perpend as pp
from perpend._jit import HOT
import scratch

warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
reached, forking = threading.Event(), threading.Event()

def pause(frame, event, argument):
    module, function = frame.f_globals.get("__name__"), frame.f_code.co_name
    if {moment}:
        sys.settrace(None)
        reached.set()
        forking.wait()
        time.sleep(0.5)

def ask():
    return {call}

def first_call():
    sys.settrace(pause)
    ask()

{preparation}
thread = threading.Thread(target=first_call)
thread.start()
assert reached.wait(100)
forking.set()
if os.fork() == 0:
    signal.alarm(60)
    # Both threads ask: a new one may get the vanished thread's id, and so pass its locks.
    assert ask()
    child_thread = threading.Thread(target=lambda: print(ask(), flush=True))
    child_thread.start()
    child_thread.join()
    os._exit(0)
assert os.wait()[1] == 0
thread.join()
"""

KERNEL = "scratch.double.for_work(HOT)(21) == 42"

LLVM_CALL = """
ask()
from llvmlite.binding import ffi, get_default_triple
def inside_llvm(): pass
ffi.register_lock_callback(inside_llvm, lambda: None)
def ask(): return bool(get_default_triple())
"""

CACHED_PROPERTY = """
from functools import cached_property
class Lazy:
    @cached_property
    def value(self): return True
pp.messages.Lazy = Lazy
"""

MOMENTS = {
    "importing numba": ("module == 'numba.core.types'", KERNEL, ""),
    "compiling": ("module == 'numba.core.lowering' and function == 'lower'", KERNEL, ""),
    "in LLVM": ("function == 'inside_llvm'", KERNEL, LLVM_CALL),
    "importing Perpend": ("module == 'perpend.graphs'", "bool(pp.graph('a -> b').edges)", ""),
    "importing a library": ("module == 'numpy.linalg'", "bool(pp.graph('a -> b').edges)", ""),
    "in a cached property": ("function == 'value'", "Lazy().value", CACHED_PROPERTY),
}


@pytest.mark.parametrize("name", MOMENTS)
def test_a_fork_while_another_thread_is(name, project):
    moment, call, preparation = MOMENTS[name]
    project.write(scratch=SCRATCH)
    assert project.run(FORK.format(moment=moment, call=call, preparation=preparation)) == "True"
