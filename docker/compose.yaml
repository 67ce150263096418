# docker compose -f docker/compose.yaml up --build
name: riposte

services:
  riposte:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: ["serve", "--load", "starter=/usr/share/riposte/examples/starter/rules.json"]
    environment:
      # Remove this, after `riposte keys create`, before you publish the port any wider.
      RIPOSTE_INSECURE_NO_KEYS: "true"
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
