# Save as .github/workflows/warrant-schedule.yml, with the same steps as warrant.yml.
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
      - uses: OWNER/warrant@v0 # zizmor: ignore[unpinned-uses] put your copy of Warrant and its commit here
        with:
          fail-job: false # the status carries the verdict; a failed job would linger after it clears
