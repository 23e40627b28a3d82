"""The compiled searches. They know a game only through its kernels."""
