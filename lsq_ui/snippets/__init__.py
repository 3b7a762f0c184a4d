"""Show the code: what each page has on screen, as lines of numpy to run."""
