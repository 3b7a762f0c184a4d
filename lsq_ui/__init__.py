"""The app around lsq_core: pages, texts, browser modules, the server and the offline file."""
