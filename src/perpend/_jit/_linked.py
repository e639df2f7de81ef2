"""A compiler for helpers that only kernels call. Importing this loads numba.

numba optimises every helper and turns it into machine code, together with all that it calls, and
then does both again for each caller. Only the kernel's copy ever runs. Leaving out the others takes
two fifths off the time to compile a search.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _NeverLoaded:
    """Stands for numba's code generator, which would look for the helper among the loaded code."""

    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def __getattr__(self, name: str) -> Any:
        return getattr(self._generator, name)

    def set_env(self, name: str, environment: object) -> None:
        pass


class _Library(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> _NeverLoaded:
        return _NeverLoaded(super().codegen)

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LinkedOnly(Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _Library(self.state.targetctx.codegen(), "helper")
