"""Find lattices, fit meshes to them, and settle their frames."""
