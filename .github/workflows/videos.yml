name: videos

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Render at 1080p60 and publish the course page to GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's chromium is a snap.
    container: python:3.14-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version-file: package.json
      - run: .ci/run

  list:
    runs-on: ubuntu-latest
    outputs:
      videos: ${{ steps.list.outputs.videos }}
    steps:
      - uses: actions/checkout@v6
      - id: list
        run: echo "videos=$(basename -s .py scenes/[a-z]*.py | jq -Rnc '[inputs]')" >> "$GITHUB_OUTPUT"

  render:
    needs: list
    runs-on: ubuntu-latest
    container: python:3.14-bookworm
    strategy:
      fail-fast: false
      matrix:
        video: ${{ fromJSON(needs.list.outputs.videos) }}
    steps:
      - uses: actions/checkout@v6
      - run: make videos
        env:
          VIDEOS: ${{ matrix.video }}
          QUALITY: ${{ inputs.publish && 'h' || 'l' }}
      - uses: actions/upload-artifact@v7
        with:
          name: video-${{ matrix.video }}
          path: renders/${{ matrix.video }}.*
          if-no-files-found: error

  publish:
    if: inputs.publish
    needs: [test, render]
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/download-artifact@v8
        with:
          pattern: video-*
          merge-multiple: true
          path: renders
      - id: pages
        uses: actions/configure-pages@v6
      - run: make setup && .venv/bin/nettopo publish renders --out site --clips --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
