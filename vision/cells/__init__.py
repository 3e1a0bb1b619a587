"""Read a flat board: its borders, its glyphs and the roles of its ink."""
