"""Results as text, shapes, pictures and other forms."""
