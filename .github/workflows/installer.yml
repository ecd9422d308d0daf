name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-22.04 # the bundle runs on this C library and newer ones
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the tools, and the libraries that Qt takes from the system
        run: |
          sudo apt-get update
          sudo apt-get install -y debootstrap debian-archive-keyring xvfb xdotool imagemagick \
            libegl1 libgl1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 \
            libxcb-keysyms1 libxcb-shape0
      - run: pip install ".[bundle]"
      - run: python installer/build.py
      - run: fireroad demo --no-window --out demo
      - run: sudo installer/check.sh dist/*.run demo/*.tif "$RUNNER_TEMP/root"
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist/*.run

  windows:
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install ".[bundle]"
      - run: echo 'C:\Program Files (x86)\Inno Setup 6' >> "$GITHUB_PATH"
      - run: python installer/build.py
      - name: Install
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*.exe).FullName "/VERYSILENT /SUPPRESSMSGBOXES" -Wait
          Get-Item "$env:APPDATA/Microsoft/Windows/Start Menu/Programs/Fireroad.lnk"
      - name: Map, route, export and share
        run: |
          mkdir trial && cd trial
          bash ../installer/smoke.sh "$(cygpath "$LOCALAPPDATA")/Programs/Fireroad/fireroad.exe"
      - name: Open the window, then uninstall
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA/Programs/Fireroad"
          Copy-Item trial/out.gpkg "$folder/mine.gpkg"
          $window = Start-Process "$folder/fireroadw.exe" mine.gpkg -WorkingDirectory $folder -PassThru
          Start-Sleep 20
          $window.Refresh()
          if ($window.MainWindowTitle -notmatch "mine.*Fireroad") { throw "The window did not open." }
          $window.Kill($true)
          $window.WaitForExit()
          Start-Process "$folder/unins000.exe" "/VERYSILENT /SUPPRESSMSGBOXES" -Wait
          if (Test-Path "$folder/fireroad.exe") { throw "The program was not removed." }
          Get-Item "$folder/mine.gpkg"
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/*.exe
