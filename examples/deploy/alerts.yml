# Prometheus alert rules, for a scrape job named `riposte`. docs/operate/monitoring.md says what to do about each.
groups:
  - name: riposte
    rules:
      - alert: RiposteDown
        expr: up{job="riposte"} == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "The service does not answer, or refuses the scraper's key."}

      - alert: RiposteStoreUnavailable
        expr: riposte_store_writable * riposte_store_readable == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "The database is locked, full or out of reach."}

      - alert: RiposteFailingRequests
        expr: |
          sum without (route, status) (rate(riposte_http_requests_total{status=~"5.."}[5m]))
            / sum without (route, status) (rate(riposte_http_requests_total[5m])) > 0.02
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Over 2% of requests get 500 or 503."}

      - alert: RiposteQueueStuck
        expr: riposte_queue_age_seconds{kind=~"attack|season.*"} > 60
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Attacks or seasons have waited over a minute."}

      - alert: RiposteSlowBattles
        expr: histogram_quantile(0.99, rate(riposte_http_request_duration_seconds_bucket{route="POST /v1/battles"}[5m])) > 0.5
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "One battle in a hundred takes over half a second."}

      - alert: RiposteSlowCommits
        expr: histogram_quantile(0.99, rate(riposte_commit_duration_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "One commit in a hundred takes over 250 ms."}

      - alert: RiposteSheddingConnections
        expr: rate(riposte_http_connections_shed_total[5m]) > 0
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Connections are being closed to make room for others."}

      - alert: RiposteJobsFailing
        expr: increase(riposte_job_failures_total[15m]) > 0
        labels: {severity: ticket}
        annotations: {summary: "A job in the queue has failed."}

      - alert: RiposteWebhooksFailing
        expr: increase(riposte_webhook_failures_total[15m]) > increase(riposte_webhook_deliveries_total[15m])
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "Most attempts to deliver a webhook event fail."}

      - alert: RiposteWebhooksGivenUp
        expr: riposte_webhooks_failed > 0
        labels: {severity: ticket}
        annotations: {summary: "Webhook events have run out of attempts."}

      - alert: RiposteWebhookDisabled
        expr: riposte_webhooks_disabled > 0
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "A webhook is disabled, so its events are piling up."}

      - alert: RiposteChainsCut
        expr: increase(riposte_cut_chains_total[15m]) > 0
        labels: {severity: ticket}
        annotations: {summary: "Reactions in some battles loop until max_chain cuts them."}
