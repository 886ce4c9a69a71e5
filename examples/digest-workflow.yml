# Copy to .github/workflows/issue-medic-digest.yml, and replace OWNER with the account that hosts issue-medic.
# The digest goes into the run's summary. With `digest: true` in .github/issue-medic.yml it also keeps an issue.
name: issue-medic digest
on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:
permissions: { issues: write, contents: read }
concurrency: issue-medic-digest
jobs:
  digest:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: OWNER/issue-medic@v0
