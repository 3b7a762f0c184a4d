"""What pages/practice.py stands on.

description.py puts an exercise of lsq_core.practice into words; worksheet.py and widgets.py show those.
progress.py is what the browser stores, and attempt.py what the reader's actions do to it.
"""
