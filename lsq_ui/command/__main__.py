from lsq_ui.command import main

main()
