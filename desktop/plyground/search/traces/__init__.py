"""Recordings of the stepping searches, which can be looked at as they stood at any step."""

from plyground.search.traces.trace import Kind, Method, Node, Settings, Step, Trace

__all__ = ["Kind", "Method", "Node", "Settings", "Step", "Trace"]
