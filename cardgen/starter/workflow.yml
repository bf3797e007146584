# Checks and builds the deck on every push, where this folder is the top of a GitHub repository.
#
# SET THIS FIRST: the repository variable CARDGEN_SOURCE, under Settings > Secrets and variables > Actions.
# It tells pip where cardgen is: a `git+https://` address, or the address or path of a wheel.
# cardgen is not on PyPI, so a package of that name there is somebody else's.
name: cards
on: [push, pull_request]

permissions:
  contents: read

jobs:
  cards:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install cardgen
        env:
          CARDGEN_SOURCE: ${{ vars.CARDGEN_SOURCE }}
        run: |
          case "$CARDGEN_SOURCE" in
            */* | *.whl) python -m pip install -- "$CARDGEN_SOURCE" ;;
            *) echo "::error::Set the repository variable CARDGEN_SOURCE to cardgen's git address or wheel."; exit 1 ;;
          esac
      - run: cardgen check --strict --format github
      - run: cardgen build --strict
      - uses: actions/upload-artifact@v4
        with:
          name: cards
          path: output
