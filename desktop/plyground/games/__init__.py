"""The rules and the knowledge of each game, behind the one Position interface."""
