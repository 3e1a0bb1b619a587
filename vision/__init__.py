"""Pixels only: load pictures, find grids, read borders, digits and marks, draw overlays."""
