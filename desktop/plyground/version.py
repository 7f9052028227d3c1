"""The version, written once for the package's metadata and for the program."""

VERSION = "0.1.0"
