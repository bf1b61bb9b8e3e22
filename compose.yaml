# Untested: no container engine has run this file.
# Put POSTGRES_PASSWORD, of letters and digits, in .env. `docker compose up` then prints the link to the wizard.

services:
  askloom:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 45s
    ports: ['127.0.0.1:9080:9080']
    environment:
      DATABASE_URL: postgres://askloom:${POSTGRES_PASSWORD:?}@postgres/askloom
      TRUST_PROXY: '1'
    volumes: ['data:/data']
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: askloom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: ['CMD', 'pg_isready', '--host', '127.0.0.1', '--username', 'askloom']
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
