# Ends delays, and catches up on anything that was missed. It is a workflow of its own because,
# after 60 days without activity, GitHub disables a scheduled workflow with all its triggers.
name: Warrant schedule

on:
  schedule:
    - cron: "17 3 * * *" # daily; "17 * * * *" is hourly, for a policy with a delay
  workflow_dispatch:

permissions:
  actions: read
  checks: read
  contents: read
  issues: write # to read plans, and to create a label that the repository does not have yet
  pull-requests: write
  statuses: write

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      # The default branch's own build judges the pull request, whose files are never checked out.
      - uses: actions/checkout@fbc6f3992d24b796d5a048ff273f7fcc4a7b6c09 # v5.1.0
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
          sparse-checkout: dist
      - uses: ./
        with:
          fail-job: false # the status carries the verdict; a failed job would linger after it clears
