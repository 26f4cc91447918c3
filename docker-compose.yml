# docker compose up --detach --wait
# docker compose exec api themegraph status --format json     (the API key and Neo4j's password)
name: themegraph

x-environment: &environment
  THEMEGRAPH_HOST: 0.0.0.0
  # Each port is the same inside and outside, so the links that themegraph prints work in both.
  THEMEGRAPH_PORT: ${THEMEGRAPH_PORT:-8000}
  THEMEGRAPH_NEO4J_HOST: neo4j
  THEMEGRAPH_BOLT_PORT: ${THEMEGRAPH_BOLT_PORT:-7687}
  THEMEGRAPH_BROWSER_PORT: ${THEMEGRAPH_BROWSER_PORT:-7474}
  THEMEGRAPH_BROWSER_URL: ${THEMEGRAPH_BROWSER_URL:-http://127.0.0.1:${THEMEGRAPH_BROWSER_PORT:-7474}}
  THEMEGRAPH_REDIS_HOST: redis
  THEMEGRAPH_REDIS_PORT: "6379"
  THEMEGRAPH_WORKERS: ${THEMEGRAPH_WORKERS:-2}

x-health: &health
  interval: 20s
  timeout: 20s
  retries: 3
  start_period: 5m

x-part: &part
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env
      required: false
  environment: *environment
  # The first part to start generates the key and the passwords here. It holds no documents.
  volumes:
    - settings:/var/lib/themegraph
  logging:
    driver: local

x-after-servers: &after-servers
  neo4j:
    condition: service_healthy
  redis:
    condition: service_healthy

services:
  # If .env names a server of your own, its container idles, and its health check asks yours.
  neo4j:
    <<: *part
    command: [themegraph, run, neo4j, --or-idle]
    healthcheck:
      <<: *health
      test: [CMD, themegraph, probe, neo4j]
    ports:
      - 127.0.0.1:${THEMEGRAPH_BROWSER_PORT:-7474}:${THEMEGRAPH_BROWSER_PORT:-7474}
      - 127.0.0.1:${THEMEGRAPH_BOLT_PORT:-7687}:${THEMEGRAPH_BOLT_PORT:-7687}
    volumes:
      - settings:/var/lib/themegraph
      - graph:/var/lib/themegraph/neo4j
    stop_grace_period: 2m

  redis:
    <<: *part
    command: [themegraph, run, redis, --or-idle]
    healthcheck:
      <<: *health
      test: [CMD, themegraph, probe, redis]
    # Docker fails if two new containers fill the same empty volume at once.
    depends_on: [neo4j]

  worker:
    <<: *part
    command: [themegraph, run, worker]
    healthcheck:
      <<: *health
      test: [CMD, themegraph, probe, worker]
    depends_on: *after-servers

  api:
    <<: *part
    command: [themegraph, run, api]
    healthcheck:
      <<: *health
      test: [CMD, themegraph, probe, api]
    depends_on: *after-servers
    ports:
      - ${THEMEGRAPH_HOST:-127.0.0.1}:${THEMEGRAPH_PORT:-8000}:${THEMEGRAPH_PORT:-8000}

volumes:
  settings:
  graph:
