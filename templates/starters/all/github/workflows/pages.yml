# Builds the site at every push and deploys it to GitHub Pages.
# Under Settings > Pages, set the source to "GitHub Actions". If you use `bloodied publish` instead, delete this folder.
# Everyone who can read this repository can read the DM's secrets.
name: Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Bloodied
        env:
          SOURCE: ${{ vars.BLOODIED_SOURCE || '<<SOURCE>>' }}
        run: |
          if [ -z "$SOURCE" ]; then
            echo "::error::Set the repository variable BLOODIED_SOURCE to Bloodied's git address, as git+https://HOST/PATH"
            exit 1
          fi
          python -m pip install "$SOURCE"
      - run: bloodied build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
