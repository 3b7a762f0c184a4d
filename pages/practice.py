from lsq_ui import lab, t

lab.heading(t("practice.question"), t("practice.try"))
