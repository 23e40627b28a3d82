"""Web pages that stand alone: a tournament's, and each student's feedback."""
