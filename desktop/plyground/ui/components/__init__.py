"""Panels, forms and dialogs that several screens use."""
