name: Test and build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Install what the desktop tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          grep -v '^lib\|^chromium' .ci/packages.txt | xargs sudo apt-get install -y --no-install-recommends
      - run: npm ci
      - name: Insist on the weights that the installers carry
        run: node dist/node/sightbridge.js models add --installation
      - name: Fetch the current Electron
        run: npx --no install-electron
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - name: Build the installers
        if: ${{ !cancelled() }}
        run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: sightbridge-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb
