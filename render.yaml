# A Render Blueprint: the web game and its database. See docs/hosting/hosting.md.
services:
  - type: web
    name: creator
    runtime: python
    # Paid: a free service sleeps, and clocks of days stand still while it does.
    plan: starter
    buildCommand: pip install '.[postgres]'
    startCommand: creator web --host 0.0.0.0 --no-browser
    healthCheckPath: /health
    envVars:
      - key: CREATOR_DATABASE_URL
        fromDatabase:
          name: creator-db
          property: connectionString
      - key: CREATOR_TRUSTED_PROXIES
        value: "1"
      # How many proxies X-Forwarded-For names varies, but Render's edge always sets this.
      - key: CREATOR_ADDRESS_HEADER
        value: "True-Client-IP"
      # Half of the disk below. Indexes and PostgreSQL's own logs take the rest.
      - key: CREATOR_MAX_MEGABYTES
        value: "5000"

databases:
  - name: creator-db
    # Paid: a free database is deleted after 44 days.
    plan: basic-256mb
    diskSizeGB: 10
    ipAllowList: []
