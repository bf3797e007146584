name: app
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The app runs on the Linux that built it, and on later ones.
        os: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # The app names the last commit that origin is known to have, and a checkout does not record that.
      - run: git update-ref refs/remotes/origin/HEAD HEAD
      - run: python -m pip install ".[app]"
      - run: python app/build.py
      - run: python app/try_it.py
      - uses: actions/upload-artifact@v6
        with:
          name: app-${{ matrix.os }}
          path: dist/cardgen-*

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" cardgen-* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
