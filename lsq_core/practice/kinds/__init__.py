"""A module per kind of exercise. Each has `candidates(draws)`: an endless stream, all of them tidy."""
