"""Presets, loading and saving."""
