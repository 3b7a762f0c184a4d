"""What pages/data.py is made of: `upload`, `reading` and `preview` for files, `examples`, and `fits`."""
