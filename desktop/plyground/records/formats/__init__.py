"""The file formats of game records, one module each. registry.py lists them."""
