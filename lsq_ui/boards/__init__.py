"""What a board is made of, and the ways to show one. The kinds of figure are in ../figures."""
