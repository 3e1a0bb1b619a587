"""Shapes, and drawing them on pictures."""
