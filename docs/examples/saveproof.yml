# Copy to .github/workflows/saveproof.yml, and replace OWNER with the account that hosts saveproof.
name: saveproof

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
      # Install the game's packages here, if it has any: wally install
      - uses: OWNER/saveproof@main

  verify:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1/3, 2/3, 3/3]
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/saveproof@main
        with:
          command: verify
          shard: ${{ matrix.shard }}
