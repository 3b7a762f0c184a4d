"""Data: type, paste, open, pick or generate samples; their fit, R² and residuals; downloads."""

from lsq_ui.server.bridge import serve
from lsq_ui.views import data

serve(data.PAGE)
