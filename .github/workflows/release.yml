name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  packages:
    # The oldest release that is supported, since the packages use its shared libraries.
    strategy:
      matrix:
        system: [ubuntu-22.04, ubuntu-22.04-arm]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ./bootstrap package
      - name: Compare the tag with the program's version
        run: test "$(build/lockstep --version)" = "lockstep ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          if-no-files-found: error
          path: |
            build/packages/*.deb
            build/packages/*.tar.gz
            build/packages/*.zip

  ucrt:
    # Ubuntu 22.04 has no cross compiler for UCRT.
    runs-on: ubuntu-22.04
    container: debian:13
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ./bootstrap package
      - uses: actions/upload-artifact@v4
        with:
          name: ucrt
          if-no-files-found: error
          path: build/packages/*-ucrt.zip

  windows:
    needs: [packages, ucrt]
    # An exercise's checks must use the same C library as the zip.
    strategy:
      matrix:
        include:
          - { artifact: ucrt, environment: UCRT64 }
          - { artifact: ubuntu-22.04, environment: MINGW64 }
    runs-on: windows-2022
    timeout-minutes: 30
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.artifact }}
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ${{ matrix.environment }}
          path-type: inherit
          pacboy: gcc:p
      - name: Unpack the zip
        run: Expand-Archive (Get-Item *.zip) -DestinationPath unpacked
      - name: Grade the starters and solutions of the core exercises
        shell: msys2 {0}
        run: |
          cd unpacked/lockstep-*
          for exercise in address-mutex bounded-queue crew-shutdown event-queue permit-gate \
                          permit-handoff vista-pool; do
            bin/lockstep.exe check "$exercise" --submission "share/lockstep/solutions/$exercise"
            status=0
            bin/lockstep.exe check "$exercise" --submission "share/lockstep/exercises/$exercise" || status=$?
            test "$status" = 1
          done

  publish:
    needs: windows
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
