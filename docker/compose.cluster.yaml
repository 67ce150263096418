# Two nodes on PostgreSQL, behind nginx. See docs/operate/scaling.md.
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16)    # keep it: the volume remembers the first one
#   docker compose -f docker/compose.cluster.yaml up --build
name: riposte-cluster

x-node: &node
  build:
    context: ..
    dockerfile: docker/Dockerfile
  command: ["serve", "--load", "starter=/usr/share/riposte/examples/starter/rules.json"]
  environment:
    RIPOSTE_DB: postgresql://riposte@postgres/riposte
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    # Remove this, after `riposte keys create`, before you publish the port any wider.
    RIPOSTE_INSECURE_NO_KEYS: "true"
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped

services:
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: riposte
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=riposte"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  node1: *node
  node2: *node

  proxy:
    image: nginx:stable
    volumes:
      - ./cluster-nginx.conf:/etc/nginx/conf.d/default.conf:ro
    ports:
      - "127.0.0.1:8080:8080"
    # nginx looks the nodes up once, so it restarts when they are replaced.
    depends_on:
      node1:
        condition: service_healthy
        restart: true
      node2:
        condition: service_healthy
        restart: true
    restart: unless-stopped

volumes:
  postgres:
