name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Build the archive
        run: mvn -B -Dquick -DskipTests -Darchive -pl tools/launcher -am package
      - name: Try it outside the checkout
        run: tools/launcher/archive/try target/saveproof-*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/saveproof-*.zip

  publish:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md." saveproof-*.zip
        env:
          GH_TOKEN: ${{ github.token }}
