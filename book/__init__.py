"""The book: a static site and a notebook per chapter, generated from the theorems."""
