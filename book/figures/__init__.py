"""One module per figure. Its docstring is the caption, and its source is a notebook cell."""
