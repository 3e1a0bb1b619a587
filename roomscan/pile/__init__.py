"""Mark a pile of answer sheets against their clean page: a score for each person."""
