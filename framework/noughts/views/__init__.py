"""Pictures, widgets and pages."""
