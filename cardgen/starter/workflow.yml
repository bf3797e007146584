# Checks and builds the deck on every push, where this folder is the top of a GitHub repository.
#
# CARDGEN_SOURCE tells pip where cardgen is: a `git+https://` address, or the address or path of a wheel.
# Give it between the quotes below, or as a repository variable (Settings > Secrets and variables > Actions).
# cardgen is not on PyPI, so a package of that name there is somebody else's.
name: cards
on: [push, pull_request]

permissions:
  contents: read

jobs:
  cards:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install cardgen
        env:
          CARDGEN_SOURCE: ${{ vars.CARDGEN_SOURCE || '' }}
        run: |
          case "$CARDGEN_SOURCE" in
            */* | *.whl) python -m pip install -- "$CARDGEN_SOURCE" ;;
            *) echo "::error::Set the repository variable CARDGEN_SOURCE to cardgen's git address or wheel."; exit 1 ;;
          esac
      - run: cardgen check --strict --format github
      - run: cardgen build --strict --lang all
      # - run: cardgen playtest game.py
      - uses: actions/upload-artifact@v6
        with:
          name: cards
          path: output
