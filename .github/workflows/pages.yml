# Audits the games, builds the site with no key, and deploys it.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

env:
  # Where Turnpost is installed from, and what that copy can read. `turnpost upgrade` sets both.
  TURNPOST_SOURCE: '.'
  TURNPOST_ABOUT: '{"edition":2,"format":2,"rules":{"fragments":1,"categories":1,"movie-madness":1,"mansion":1,"frag":1},"settings":["title","key_fingerprint","url","email","timezone","schedule"]}'

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          python-version: "3.15"
          enable-cache: false
      - id: pages
        uses: actions/configure-pages@45bfe0192ca1faeb007ade9deae92b16b8254a0d # v6.0.0
      - name: Check the source
        run: |
          if [ -z "$TURNPOST_SOURCE" ]; then
            echo "Set TURNPOST_SOURCE in .github/workflows/pages.yml to where Turnpost can be installed from: turnpost upgrade --source git+https://github.com/OWNER/turnpost@COMMIT" >&2
            exit 1
          fi
      - name: Audit
        env:
          BEFORE: ${{ github.event.before }}
        run: |
          # A first push has no commit before it, and after a forced one no branch leads to it.
          if [[ "$BEFORE" =~ ^0*$ ]]; then
            echo "There is no earlier push to compare with."
          elif git cat-file -e "$BEFORE" || git fetch --quiet origin "$BEFORE"; then
            set -- --against "$BEFORE"
          else
            echo "::warning::The commit before this forced push is gone, so nothing shows that events were only added."
          fi
          uvx --from "$TURNPOST_SOURCE" turnpost audit --public "$@"
      - name: Build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: uvx --from "$TURNPOST_SOURCE" turnpost build --url "$SITE_URL"
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
