# Redis, the API and a worker. See docs/deployment.md.

x-affray: &affray
  build: .
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped

x-checked: &checked
  interval: 5s
  timeout: 5s
  retries: 12

services:
  redis:
    image: redis:7.4
    command:
      [redis-server, --port, "6379", --appendonly, "yes", --appendfsync, always,
       --maxmemory-policy, noeviction]
    ports:
      # Not 6379 outside, which the host's own Redis may have.
      - "127.0.0.1:${AFFRAY_REDIS_PORT:-6380}:6379"
    volumes:
      - fights:/data
    healthcheck:
      <<: *checked
      test: [CMD-SHELL, "redis-cli -h 127.0.0.1 -p 6379 ping | grep -q PONG"]
    restart: unless-stopped

  api:
    <<: *affray
    command: [affray, serve, --host, 0.0.0.0, --port, "8000", --hide-token]
    environment:
      AFFRAY_STORE: redis://redis:6379
      AFFRAY_TOKEN: ${AFFRAY_TOKEN:-}
      AFFRAY_ALLOW_HOST: ${AFFRAY_ALLOW_HOST:-}
      AFFRAY_ALLOW_ORIGIN: ${AFFRAY_ALLOW_ORIGIN:-}
    ports:
      - "${AFFRAY_PUBLISH:-127.0.0.1}:8000:8000"
    volumes:
      - home:/data
    healthcheck:
      <<: *checked
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          api = HTTPConnection("127.0.0.1:8000")
          api.request("GET", "/readyz")
          assert api.getresponse().status == 200

  worker:
    <<: *affray
    command: [affray, worker, --metrics-port, "9100"]
    environment:
      AFFRAY_STORE: redis://redis:6379
    healthcheck:
      <<: *checked
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          worker = HTTPConnection("127.0.0.1:9100")
          worker.request("GET", "/metrics")
          assert worker.getresponse().status == 200

volumes:
  fights:
  home:
