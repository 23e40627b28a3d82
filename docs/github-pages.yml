name: Publish the course
on:
  push:
    branches: [main]
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - run: pipx install uv && npm ci --ignore-scripts
      - run: mkdir -p class && uv run --extra site noughts site public --pyodide node_modules/pyodide --add class
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public
      - uses: actions/deploy-pages@v4
