"""Analysis of a position, reviews of a game, and estimates of territory."""
