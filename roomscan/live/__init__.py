"""The viewfinder: what is in the way in a camera frame, and when to take the picture."""
