name: Test and build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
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
          grep -v '^lib\|^chromium\|^wine' .ci/packages.txt | xargs sudo apt-get install -y --no-install-recommends
      - run: npm ci
      - name: Fetch the current Electron
        run: npx --no install-electron
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test

  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      # Words of resources/sample.png.
      WORDS: src/orders/checkout.ts:207:11
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Insist on the weights that the installers carry
        run: node dist/node/sightbridge.js models add --installation
      - name: Find Visual Studio's redistributable C++ runtime
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $vswhere = "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe"
          $found = & $vswhere -latest -products * -find "VC\Redist\MSVC\*\$env:RUNNER_ARCH\Microsoft.VC*.CRT\msvcp140.dll"
          "SIGHTBRIDGE_VC_RUNTIME=$($found | Sort-Object | Select-Object -Last 1 | Split-Path)" >> $env:GITHUB_ENV
      - name: Build the installers
        run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - uses: actions/upload-artifact@v5
        with:
          name: sightbridge-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb

      - name: Install the deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ./release/*.deb
          echo "RUNTIME=/opt/Sightbridge/resources/runtime" >> "$GITHUB_ENV"
      - name: Install from the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Sightbridge.app" /Applications/Sightbridge.app
          echo "RUNTIME=/Applications/Sightbridge.app/Contents/Resources/runtime" >> "$GITHUB_ENV"
      - name: Run the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item release\*.exe).FullName /S -Wait
          "RUNTIME=$env:LOCALAPPDATA\Programs\sightbridge\resources\runtime" >> $env:GITHUB_ENV

      - name: Read a screenshot with the installed package
        run: |
          sightbridge() { "$RUNTIME/node" "$RUNTIME/dist/node/sightbridge.js" "$@"; }
          cp resources/sample.png '屏幕 截图.png'
          sightbridge look '屏幕 截图.png' --plain | grep -F "$WORDS"
          sightbridge doctor
      - name: Read it from the clipboard of macOS
        if: runner.os == 'macOS'
        run: |
          for copy in "(read POSIX file \"$PWD/resources/sample.png\" as «class PNGf»)" "POSIX file \"$PWD/屏幕 截图.png\""; do
            osascript -e "set the clipboard to $copy" -e 'delay 1'
            "$RUNTIME/node" "$RUNTIME/dist/node/sightbridge.js" look --clipboard --copy
            pbpaste | grep -F "$WORDS"
          done
      - name: Read it from the clipboard of Windows
        if: runner.os == 'Windows'
        shell: powershell
        run: |
          Add-Type -AssemblyName System.Windows.Forms, System.Drawing
          [Windows.Forms.Clipboard]::SetImage([Drawing.Image]::FromFile("$PWD\resources\sample.png"))
          & "$env:RUNTIME\node.exe" "$env:RUNTIME\dist\node\sightbridge.js" look --clipboard --copy
          if (-not (Get-Clipboard -Raw).Contains($env:WORDS)) { throw 'The text is not on the clipboard.' }
