"""Digitise a book into a collection: read its pages, assemble their findings, and export them."""
