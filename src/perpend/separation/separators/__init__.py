"""Sets of nodes that separate X from Y: the smallest, the minimal ones, and why there is none."""
