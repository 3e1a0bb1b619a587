"""Read one page into its record: its grids, their captions and the titles over them."""
