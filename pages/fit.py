"""Fit: draggable samples, your line and the best one, the (w, b) plane, (3.7) and (3.8), the table of sums."""

from lsq_ui.server.bridge import serve
from lsq_ui.views import fit

serve(fit.PAGE)
