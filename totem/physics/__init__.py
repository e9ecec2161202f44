"""Equations of motion, losses and closed forms. No GL and no files."""
