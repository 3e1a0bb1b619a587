"""What lies around the grids: the way up, their order and their text."""
