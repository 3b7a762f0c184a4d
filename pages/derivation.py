"""The derivation page: both derivations, a line at a time, with the reader's own numbers."""

from lsq_ui.server.bridge import serve
from lsq_ui.views import derivation

serve(derivation.PAGE)
