"""Check code for stochastic processes against a precise oracle."""
