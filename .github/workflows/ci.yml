name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      # Without git, the checkout would be an archive and not a repository.
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      # A pull request is checked out as a merge, whose first parent is the branch it goes into.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
      - run: scripts/setup build
      - name: Compare with the base branch
        run: scripts/gate HEAD^ --markdown gate.md --junit gate.xml --json gate.json
      - name: Show the table
        if: ${{ !cancelled() && hashFiles('gate.md') != '' }}
        run: cat gate.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: gate
          path: gate.*
