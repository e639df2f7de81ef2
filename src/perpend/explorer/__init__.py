"""The explorer: one page, served on loopback. Every answer on it comes from Python."""

from perpend.explorer._server import Explorer, explore

__all__ = ["Explorer", "explore"]
