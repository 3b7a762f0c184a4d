"""How much input is accepted. Anything larger is refused before any work is done on it."""

MAX_ROWS = 100_000
MAX_FEATURES = 20
MAX_FILE_BYTES = 20 * 1024 * 1024
MAX_DIGITS = 40
MAX_EXPONENT = 100
MAX_EXACT_DIGITS = 700  # computed numbers may be longer than typed ones: every float fits
MAX_STEPS = 100_000
MAX_BATCHED_SAMPLES = 100_000_000  # steps × batch size
MAX_LINK_POINTS = 200
MAX_DRAGGED_POINTS = 2_000
MAX_LESSON_CLICKS = 300
MAX_LESSON_BYTES = 1024 * 1024
MAX_CAPTION = 300
MAX_OPTIONS = 6
