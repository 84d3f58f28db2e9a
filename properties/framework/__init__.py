"""How a theorem is declared, what it may claim, and the catalogue of them all."""
