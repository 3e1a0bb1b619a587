"""The constraints from which genres build their rules."""
