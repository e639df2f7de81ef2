"""Pictures. A value becomes scenes, those become shapes, and the shapes become SVG, PNG or PDF."""

from perpend.drawing._draw import draw, in_notebook
from perpend.drawing._geometry import Geometry, label_lines, radii
from perpend.drawing._layout import Places, free_places, places_for
from perpend.drawing._picture import Picture, check_suffix
from perpend.drawing._scene import Scene, step_edge
from perpend.drawing._scenes import WHOLE, graph_scene, paths_scene, posed_scene
from perpend.drawing._svg import path_data

__all__ = [
    "WHOLE",
    "Geometry",
    "Picture",
    "Places",
    "Scene",
    "check_suffix",
    "draw",
    "free_places",
    "graph_scene",
    "in_notebook",
    "label_lines",
    "path_data",
    "paths_scene",
    "places_for",
    "posed_scene",
    "radii",
    "step_edge",
]
