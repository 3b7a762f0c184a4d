"""The guided route: a lesson for one reader, whose every screen asks before it tells."""
