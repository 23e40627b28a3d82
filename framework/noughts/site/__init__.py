"""Builds the course as a static JupyterLite site."""
