name: gate

on: [push, pull_request]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # Set the repository variable LABELPROOF to a pip requirement for your copy of labelproof:
      # the path of a wheel, or a git+https address.
      - run: pip install "$LABELPROOF"
        env:
          LABELPROOF: ${{ vars.LABELPROOF }}
      - run: labelproof gate --junit gate/junit.xml --report gate --counterexamples gate/counterexamples
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: gate
          path: gate
