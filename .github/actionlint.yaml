paths:
  "**/*.yml":
    ignore:
      # GitHub's own parser accepts this type, and actionlint 1.7.12 does not know it.
      - 'invalid activity type "stacked" for "pull_request_target" Webhook event'
