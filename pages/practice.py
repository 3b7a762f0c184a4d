"""Practice: seeded exercises with diagnosed answers, hints and solutions, and a printable worksheet."""

from lsq_ui.server.bridge import serve
from lsq_ui.views import practice

serve(practice.PAGE)
