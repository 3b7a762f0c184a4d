"""One feature: from the loss to the closed form (3.7), (3.8), and on to why it is a minimum."""

from lsq_core.derivation import closed_form, minimum, slices
from lsq_core.derivation.lines import derive

ONE_FEATURE = derive("one_feature", closed_form.PARTS | minimum.PARTS | slices.PARTS)
