"""Matrix: the ones column, the gradient, descent, the normal equations, a fifth sample, two pictures."""

from lsq_ui.server.bridge import serve
from lsq_ui.views import matrix

serve(matrix.PAGE)
