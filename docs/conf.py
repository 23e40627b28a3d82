"""Builds the manual as a site: `uv run --group docs sphinx-build -W docs build/manual`."""

import re

project = html_title = "noughts"
extensions = ["myst_parser", "sphinx_copybutton"]
myst_heading_anchors = 3
html_theme = "furo"
html_show_copyright = False
html_static_path, html_css_files = ["_static"], ["manual.css"]
highlight_language = "text"


def add_navigation(_app, name, source):
    """Make the navigation from the front page's lists, so that the page is plain Markdown."""
    if name == "index":
        for section in source[0].split("\n## ")[1:]:
            caption, pages = section.partition("\n")[0], re.findall(r"\((\S+)\.md\)", section)
            lines = ["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"]
            source[0] += "\n" + "\n".join(lines) + "\n"


def setup(app):
    app.connect("source-read", add_navigation)
