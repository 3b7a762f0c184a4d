from lsq_ui import lab, t

lab.heading(t("matrix.question"), t("matrix.try"))
