# docker compose -f docker/compose.yaml up -d                          the server
# docker compose -f docker/compose.yaml --profile prometheus up -d     with Prometheus, at http://localhost:9090
name: craterfall

services:
  server:
    image: craterfall
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "27850:27850/udp"
    environment:
      CRATERFALL_NAME: ${CRATERFALL_NAME:-Craterfall}
      CRATERFALL_PASSWORD: ${CRATERFALL_PASSWORD:-}
      # Open to the other services of this file, and not published.
      CRATERFALL_HTTP: 0.0.0.0:27851
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging:
      driver: local # which rotates
      options:
        mode: non-blocking # or a stalled log would stall the matches

  prometheus:
    profiles: [prometheus]
    image: prom/prometheus:v2.53.0
    ports:
      - "127.0.0.1:9090:9090"
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - prometheus:/prometheus
    restart: unless-stopped

volumes:
  data:
  prometheus:
