"""Graphviz, in a process of its own.

It reports faults only by printing them, keeps state between graphs, and cannot be interrupted. So
this file is also the script of that process, and imports nothing of the package at its top.
"""

import faulthandler
import json
import sys
from typing import Any


def ask_graphviz(dot: str, seconds: float, layout: str = "") -> tuple[Any, str]:
    """The graph in some DOT, laid out if a program is named, and what Graphviz printed.

    The graph is None if it was refused, and both are empty if the time ran out.
    """
    import subprocess

    command = [sys.executable, "-P", __file__, layout, str(seconds + 1)]
    try:
        done = subprocess.run(command, input=dot.encode(), capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return None, ""
    said = done.stderr.decode(errors="replace").strip()
    return (None, said or "?") if done.returncode else (json.loads(done.stdout), said)


def _answer(layout: str) -> dict[str, Any]:
    import pygraphviz

    try:
        graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
    except pygraphviz.DotError:
        sys.exit(1)
    graph.encoding = "utf-8"  # It was decoded before, whatever its `charset` says.
    if layout:
        graph.layout(layout)
    of_nodes, of_edges = list(graph.node_attr), list(graph.edge_attr)

    def attributes(item: Any, keys: list[str]) -> dict[str, str]:
        return {key: value for key in keys if (value := item.attr[key])}

    return {
        "directed": graph.directed,
        "nodes": {node: attributes(node, of_nodes) for node in graph.nodes_iter()},
        "edges": [(*edge, attributes(edge, of_edges)) for edge in graph.edges_iter()],
    }


if __name__ == "__main__":
    # This ends it even inside Graphviz, and when whoever waited for it is gone.
    faulthandler.dump_traceback_later(float(sys.argv[2]), exit=True)
    print(json.dumps(_answer(sys.argv[1])))
