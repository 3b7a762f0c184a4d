"""Convexity: A, B, C and AC − B² of the draggable samples, their surface, and a free quadratic."""

from lsq_ui.server.bridge import serve
from lsq_ui.views import convexity

serve(convexity.PAGE)
