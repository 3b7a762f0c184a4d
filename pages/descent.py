from lsq_ui import lab, t

lab.heading(t("descent.question"), t("descent.try"))
