"""Othello in PGN, the Portable Game Notation of chess: the SGF properties that its parts become."""

TAGS = {
    "Event": "EV",
    "Site": "PC",
    "Date": "DT",
    "Round": "RO",
    "White": "PW",
    "Black": "PB",
    "Result": "RE",
    "WhiteRank": "WR",
    "BlackRank": "BR",
    "Annotator": "AN",
}
"""The first seven are those that every game must have, in their order."""
OTHER_TAGS = "PT"
"""The property that keeps all other tags, each as `name:value`."""
TERMINATIONS = {"resignation": "R", "time forfeit": "T", "rules infraction": "F"}
"""The values of the tag Termination, and how each ends a result."""
NAGS = {
    "$1": ("TE", b"1"),
    "$2": ("BM", b"1"),
    "$3": ("TE", b"2"),
    "$4": ("BM", b"2"),
    "$5": ("IT", b""),
    "$6": ("DO", b""),
}
"""The numeric annotation glyphs that SGF has a property for."""
OTHER_NAGS = "NG"
