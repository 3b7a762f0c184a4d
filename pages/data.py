from lsq_ui import lab, t

lab.heading(t("data.question"), t("data.try"))
