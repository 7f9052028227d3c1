"""Games, series and tournaments between machines."""
