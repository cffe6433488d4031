# Prometheus alerts. docs/runbook.md says what to do about each. Every worker reports the same gauges, hence max.
groups:
  - name: rulehold
    rules:
      - alert: RuleholdLedgerFault
        expr: max(rulehold_ledger_faults) > 0
        labels: { severity: page }
        annotations: { summary: An invariant of the ledger does not hold. }
      - alert: RuleholdPurchaseFault
        expr: max(rulehold_billing_faults) > 0
        labels: { severity: page }
        annotations: { summary: A purchase and its ledger entries disagree. }
      - alert: RuleholdStripeEventsOverdue
        expr: max(rulehold_billing_events_overdue) > 0
        labels: { severity: page }
        annotations: { summary: Events from Stripe have waited more than 15 minutes. }
      - alert: RuleholdNoWorker
        expr: absent(rulehold_queue_waiting)
        for: 2m
        labels: { severity: page }
        annotations: { summary: No worker is reporting. }
      - alert: RuleholdServerErrors
        expr: >-
          sum(rate(http_server_request_duration_seconds_count{http_response_status_code=~"500|503"}[5m]))
          / sum(rate(http_server_request_duration_seconds_count[5m])) > 0.01
        for: 5m
        labels: { severity: page }
        annotations: { summary: More than 1% of requests fail on our side. }
      - alert: RuleholdQueueIsOld
        expr: max by (queue) (rulehold_queue_age_seconds) > 15
        for: 5m
        labels: { severity: page }
        annotations: { summary: 'Jobs of {{ $labels.queue }} wait more than 15 s.' }
      - alert: RuleholdHoldsOverdue
        expr: max(rulehold_holds_overdue) > 0
        for: 5m
        labels: { severity: ticket }
        annotations: { summary: Credits stay held past their deadline. }
      - alert: RuleholdJudgeFailing
        expr: >-
          sum(rate(rulehold_judge_calls_total{outcome!="ok"}[15m]))
          / sum(rate(rulehold_judge_calls_total[15m])) > 0.1
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: More than 10% of the judge's model calls fail. }
      - alert: RuleholdMailFailing
        # A mail is tried again at least every ten minutes.
        expr: sum(increase(rulehold_mails_total{outcome="failed"}[15m])) > 0
        for: 20m
        labels: { severity: ticket }
        annotations: { summary: The SMTP server does not take mail. }
      - alert: RuleholdTrialsWaiting
        expr: max(rulehold_trials_waiting) > 200
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: Runners are not keeping up. }
