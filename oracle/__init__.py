"""The mathematics: textbook formulas, evaluated in 60 digits or in exact fractions."""
