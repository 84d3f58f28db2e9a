"""The functions that somebody else's code can stand in for, and how each is judged."""
