"""What must be true: one module of theorems per chapter, and the means to check them."""
