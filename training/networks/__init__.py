"""A script for each network in vision/models, and what they share."""
