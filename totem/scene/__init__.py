"""The scene: a validated, immutable description of a run and its picture."""
