"""From a top's description to its section, mass and contact geometry."""
