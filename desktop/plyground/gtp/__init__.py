"""The Go Text Protocol, version 2: a client for other engines, and Plyground as an engine."""
