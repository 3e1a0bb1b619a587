"""Inputs, files and worker processes."""
