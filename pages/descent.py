"""Descent: the path on the contours and on the 3D surface, the line, the loss curve and the rate."""

from lsq_ui.server.bridge import serve
from lsq_ui.views import descent

serve(descent.PAGE)
