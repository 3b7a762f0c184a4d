from lsq_ui import lab, t

lab.heading(t("derivation.question"), t("derivation.try"))
