"""The rules for comparing floating-point results with the oracle."""
