"""Questions answered by combining scenes, runs and pictures."""
