"""The board's controller, which the notebook and the server share. It does no drawing."""
