# docker compose -f docker/compose.yaml up --build
name: riposte

services:
  riposte:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: ["serve", "--load", "starter=/usr/share/riposte/examples/starter/rules.json"]
    ports:
      # The service checks no credentials, so only this machine may reach it.
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
