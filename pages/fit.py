"""Fit: draggable samples, your line and the best, the (w, b) plane, (3.7), (3.8) and the table of sums."""

from lsq_ui.server.bridge import serve
from lsq_ui.views import fit

serve(fit.PAGE)
