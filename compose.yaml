# Schnapps with PostgreSQL. Untested: it has never been run. See docs/deploying.md.
services:
  schnapps:
    build: .
    ports:
      - "127.0.0.1:8080:8080"
    environment:
      SCHNAPPS_DATABASE_URL: postgres://schnapps@database/schnapps
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    depends_on:
      database:
        condition: service_healthy
    # Running requests get a minute to finish.
    stop_grace_period: 70s
    restart: unless-stopped

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: schnapps
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "schnapps"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  games:
