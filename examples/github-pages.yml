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
      - uses: actions/checkout@v5
      - run: pipx install uv && npm ci --ignore-scripts
      - name: Build the site, with the files and the homeworks' handouts in class/
        shell: bash
        run: |
          shopt -s nullglob
          added=(class/*)
          uv run --extra site noughts site public --pyodide node_modules/pyodide "${added[@]/#/--add=}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
      - uses: actions/deploy-pages@v5
