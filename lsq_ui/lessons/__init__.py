"""Lessons: ordered views, each with a caption and perhaps a question. docs/lessons.md describes them."""
