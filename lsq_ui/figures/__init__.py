"""A folder for each kind of figure, with its Python, its JavaScript and its style sheet."""
