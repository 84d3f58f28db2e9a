"""Adapters for public libraries. Each converts conventions, and computes nothing itself."""
