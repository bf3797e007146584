name: ci
on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run

  others:
    strategy:
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.12", "3.15"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[test]"
      - run: cardgen build --strict
      - run: python -m pytest -n auto
        env:
          CI: "" # A test that needs Cairo, Ghostscript or a Linux font may skip here.
      - name: The README's commands, in Windows PowerShell 5.1
        if: runner.os == 'Windows'
        shell: powershell
        run: py -m venv .venv; .venv\Scripts\python -m pip install -q -e .; .venv\Scripts\cardgen build bumbling-bees
