"""Tempting statements, each with the small model that refutes it."""
