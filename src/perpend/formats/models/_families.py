"""The graph of a model's file, which a question can have without reading the CPTs."""

from collections.abc import Collection, Mapping, Sequence

from perpend._support.names import listing
from perpend.errors import warn
from perpend.graphs import Builder, Graph, Marks
from perpend.messages import Text


def graph_of_families(
    variables: Collection[str], parents: Mapping[str, Sequence[str]], marks: Marks
) -> Graph:
    """The DAG of some families. A variable that `parents` lacks has no CPT, and gets a warning."""
    builder = Builder()
    builder.marks = marks
    for name in variables:
        builder.node(name)
    for child, own in parents.items():
        builder.join(own, "->", [child])
    if missing := [name for name in variables if name not in parents]:
        warn(Text("declared.no_parents", names=listing(missing, 12)))
    return builder.build()
