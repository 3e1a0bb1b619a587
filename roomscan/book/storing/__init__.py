"""Keep what was read on each page apart from what a person changed, so that a run may stop anywhere."""
