"""The picture of a comparison."""

from perpend.graphs import ENOUGH_NODES, WHOLE, Core, Scene, edge_key
from perpend.messages import Text


def comparison_scenes(*cores: Core) -> list[Scene]:
    """Both graphs on one layout, with the edges that only one has."""
    keys = [set(map(edge_key, core.named_edges(core.written))) for core in cores]
    differing = sorted(name for edge in keys[0] ^ keys[1] for name in edge[::2])
    first = Scene.around(cores[0], dict.fromkeys(differing or cores[0].names[:ENOUGH_NODES]))
    shared = [name for name in first.nodes if name in cores[1].index]
    second = Scene.of(cores[1], None if len(cores[1].names) <= WHOLE else shared)
    for scene, other, key in ((first, keys[1], "draw.first"), (second, keys[0], "draw.second")):
        scene.title = Text(key)
        scene.edges |= {edge: "differs" for edge in scene.edges if edge not in other}
    return [first, second]
