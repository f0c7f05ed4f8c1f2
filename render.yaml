# A Render Blueprint: the web game and its database. See docs/hosting.md.
services:
  - type: web
    name: creator
    runtime: python
    plan: free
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

databases:
  - name: creator-db
    plan: free
    ipAllowList: []
