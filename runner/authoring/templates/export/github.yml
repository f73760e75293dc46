name: Lockstep
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # There is a build to keep only where the built copy of Lockstep does not run.
      - id: restore
        uses: actions/cache/restore@v4
        with:
          path: .lockstep/lockstep/build
          key: lockstep-ubuntu-24.04-${{ hashFiles('.lockstep/lockstep/CMakeLists.txt', '.lockstep/lockstep/cmake/**', '.lockstep/lockstep/runner/**') }}
      - name: Set up Lockstep
        run: sh .lockstep/setup.sh
      # Saved here, because a cache is otherwise kept only when the checks pass.
      - if: steps.restore.outputs.cache-hit != 'true' && hashFiles('.lockstep/lockstep/build/sources.cksum') != ''
        uses: actions/cache/save@v4
        with:
          path: .lockstep/lockstep/build
          key: ${{ steps.restore.outputs.cache-primary-key }}
      - name: Check
        run: sh .lockstep/check.sh --submission . --format github
