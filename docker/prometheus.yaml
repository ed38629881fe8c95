scrape_configs:
  - job_name: craterfall
    scrape_interval: 15s
    static_configs:
      - targets: ["server:27851"]
