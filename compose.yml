# Two instances on one queue. Start them with `docker compose --env-file warrant-app/app.env up`, and let a proxy
# with TLS send /api/github/webhooks to ports 3000 and 3001. See docs/guides/scale-the-app.md.
services:
  warrant:
    build: .
    deploy:
      replicas: 2
    ports:
      - 127.0.0.1:3000-3001:3000
    environment:
      APP_ID: ${APP_ID:?is the number on the App's settings page}
      PRIVATE_KEY: ${PRIVATE_KEY:?is the App's private key, which may be in base64}
      WEBHOOK_SECRET: ${WEBHOOK_SECRET:?is the App's webhook secret}
      GHE_HOST: ${GHE_HOST:-}
      WARRANT_API_URL: ${WARRANT_API_URL:-}
      WARRANT_ORG_POLICY: ${WARRANT_ORG_POLICY:-}
      WARRANT_WITHOUT_POLICY: ${WARRANT_WITHOUT_POLICY:-}
      WARRANT_SEAL_KEY: ${WARRANT_SEAL_KEY:-}
      REDIS_URL: redis://queue:6379
    depends_on:
      queue:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

  queue:
    image: valkey/valkey:8
    # A job is on disk before its delivery is acknowledged, and is never evicted.
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - queue:/data
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s
    restart: unless-stopped

volumes:
  queue:
