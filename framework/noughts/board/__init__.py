"""The board's controller, for the notebook and the server alike. It draws nothing."""
