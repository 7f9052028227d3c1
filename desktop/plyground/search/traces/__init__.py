"""Recordings of the step-by-step searches, which can be viewed as they stood at any step."""

from plyground.search.traces.trace import Kind, Method, Node, Settings, Step, Trace

__all__ = ["Kind", "Method", "Node", "Settings", "Step", "Trace"]
