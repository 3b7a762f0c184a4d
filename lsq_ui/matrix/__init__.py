"""What pages/matrix.py computes and draws."""
