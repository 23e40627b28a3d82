"""Networks: their files, and training one by self-play."""
