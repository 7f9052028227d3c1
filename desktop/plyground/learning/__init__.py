"""Self-play, and learning from games."""
