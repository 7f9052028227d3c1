"""The residual network: its architecture, and the runtime that evaluates it."""
