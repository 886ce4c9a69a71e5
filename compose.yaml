# The server with PostgreSQL. It reads .env: see docs/operations.md.
name: issue-medic

services:
  medic:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgresql://medic@postgres/medic
      # Outside the address, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?add a random one to .env}
      HOST: 0.0.0.0
      PORT: "8000"
    ports:
      - 127.0.0.1:${PORT:-8000}:8000 # plain HTTP, for a proxy on this machine that ends TLS
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 35s # running jobs get 25 s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: medic
      POSTGRES_DB: medic
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add a random one to .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it makes a new database, it already answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=medic]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  database:
