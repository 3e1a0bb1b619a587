"""From the odds of a reading to a puzzle, its marks and its doubts."""
