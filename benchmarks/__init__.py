"""Accuracy and speed, measured beside peers. Not part of the wheel."""
