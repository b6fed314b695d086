# Save as .github/workflows/warrant-witness.yml, and require no job of it: the gate waits for its record.
# It runs the pull request's code, so give it no secret and no permission to write.
name: Warrant witness

on:
  pull_request:

permissions:
  contents: read

jobs:
  witness:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      # The head itself, not GitHub's trial merge, and the history that leads to the base.
      - uses: actions/checkout@fbc6f3992d24b796d5a048ff273f7fcc4a7b6c09 # v5.1.0
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      # Set up your language here. Packages are installed by the `setup` steps of the policy's profile.
      - id: witness
        uses: OWNER/warrant@v0 # zizmor: ignore[unpinned-uses] put your copy of Warrant and its commit here
        with:
          job: witness
      # The record of failed tests is uploaded too, so that the report can name them.
      - if: ${{ !cancelled() && steps.witness.outputs.witness-file }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: warrant-witness
          path: ${{ steps.witness.outputs.witness-file }}
          if-no-files-found: error
          overwrite: true # a re-run replaces the record of its earlier attempt
