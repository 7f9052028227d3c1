"""Trained models: their files, and the evaluators that use them."""
