"""Conditional independence in graphical models: what is independent of what, and why.

>>> import perpend as pp
>>> g = pp.graph("A -> B -> D -> E; A -> C -> D")
>>> pp.separated(g, "B", "C", given="A")
True

The names in `__all__` are the public surface; the subpackages are private. Each name is
imported on first use, so that a command loads only what it needs.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from perpend import _jit, messages

if TYPE_CHECKING:
    from perpend._settings import set_language as set_language
    from perpend.errors import PerpendError as PerpendError
    from perpend.errors import PerpendWarning as PerpendWarning
    from perpend.formats import read_graph as read_graph
    from perpend.graphs import Graph as Graph
    from perpend.graphs import example as example
    from perpend.graphs import graph as graph
    from perpend.graphs import hidden_markov_chain as hidden_markov_chain
    from perpend.graphs import pixel_grid as pixel_grid
    from perpend.reasoning import Marriage as Marriage
    from perpend.reasoning import MoralGraph as MoralGraph
    from perpend.reasoning import MoralRoute as MoralRoute
    from perpend.reasoning import cliques as cliques
    from perpend.reasoning import moral_route as moral_route
    from perpend.reasoning import moralize as moralize
    from perpend.separation import Blanket as Blanket
    from perpend.separation import Explanation as Explanation
    from perpend.separation import Path as Path
    from perpend.separation import Step as Step
    from perpend.separation import blanket as blanket
    from perpend.separation import connected as connected
    from perpend.separation import explain as explain
    from perpend.separation import paths as paths
    from perpend.separation import separated as separated
    from perpend.separation import separated_many as separated_many

__version__ = "0.1.0"

_ROOMS = {
    "_settings": "set_language",
    "errors": "PerpendError PerpendWarning",
    "formats": "read_graph",
    "graphs": "Graph example graph hidden_markov_chain pixel_grid",
    "reasoning": "Marriage MoralGraph MoralRoute cliques moral_route moralize",
    "separation": "Blanket Explanation Path Step blanket connected explain paths separated"
    " separated_many",
}
_HOME = {name: room for room, names in _ROOMS.items() for name in names.split()}

_jit.notice = messages.Text("compiling")

if not TYPE_CHECKING:  # Hidden from type checkers, which then still catch a misspelt name.
    __all__ = sorted(_HOME)

    def __getattr__(name):
        if name not in _HOME:
            raise AttributeError(f"module 'perpend' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"perpend.{_HOME[name]}"), name)
        return value

    def __dir__():
        return [*__all__, "__version__"]
