"""Self-play, and the trainers that learn a model from games."""
