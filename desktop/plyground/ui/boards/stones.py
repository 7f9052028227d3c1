"""The shaded black and white pieces of Go and Othello."""

from plyground.games import Cell

COLOURS = (21, 23, 27), (255, 255, 255)
_SHADES = {
    Cell.FIRST: ("#62666E", "#25272C", "#0A0B0D"),
    Cell.SECOND: ("#FFFFFF", "#F1F0EB", "#BFBEB6"),
}


def stone(content: Cell, radius: float) -> str:
    """The SVG shapes of a stone lit from the top left. Its shadow may overhang the cell."""
    light, body, edge = _SHADES[content]
    shadow = f'cx="{50 + radius * 0.06}" cy="{50 + radius * 0.11}" r="{radius * 1.1}"'
    highlight = f'cx="{50 - radius * 0.34}" cy="{50 - radius * 0.42}" r="{radius * 1.55}"'
    return (
        f'<defs><radialGradient id="shadow" gradientUnits="userSpaceOnUse" {shadow}>'
        '<stop offset="0.78" stop-color="#000" stop-opacity="0.42"/>'
        '<stop offset="1" stop-color="#000" stop-opacity="0"/></radialGradient>'
        f'<radialGradient id="body" gradientUnits="userSpaceOnUse" {highlight}>'
        f'<stop offset="0" stop-color="{light}"/><stop offset="0.45" stop-color="{body}"/>'
        f'<stop offset="1" stop-color="{edge}"/></radialGradient></defs>'
        f'<circle {shadow} fill="url(#shadow)"/>'
        f'<circle cx="50" cy="50" r="{radius}" fill="url(#body)"/>'
    )
