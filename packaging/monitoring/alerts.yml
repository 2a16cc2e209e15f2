# Prometheus alert rules for logboom. Add this file to `rule_files`, and name the scrape job "logboom".
groups:
  - name: logboom
    rules:
      - alert: LogboomDown
        expr: up{job="logboom"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "logboom on {{ $labels.instance }} does not answer. See journalctl -u logboom."

      - alert: LogboomOutputBlocked
        expr: logboom_output_blocked == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Output {{ $labels.output }} on {{ $labels.instance }} is blocked, so its inputs are paused. logboom status says why."

      - alert: LogboomRecordsDropped
        # The second half catches a reason's first drop, for which there is no earlier sample.
        expr: >-
          increase(logboom_records_dropped_total[10m]) > 0
          or (logboom_records_dropped_total > 0 unless last_over_time(logboom_records_dropped_total[1h] offset 10m))
        labels: {severity: critical}
        annotations:
          summary: "Output {{ $labels.output }} on {{ $labels.instance }} has dropped records: {{ $labels.reason }}."

      - alert: LogboomOutputFailing
        expr: logboom_output_failing == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Output {{ $labels.output }} on {{ $labels.instance }} cannot deliver. logboom status says why."

      - alert: LogboomSpoolFilling
        expr: logboom_spool_bytes / logboom_spool_capacity_bytes > 0.75
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The spool of {{ $labels.output }} on {{ $labels.instance }} is {{ $value | humanizePercentage }} full."

      - alert: LogboomRingFull
        expr: avg_over_time(logboom_ring_bytes[5m]) / logboom_ring_capacity_bytes > 0.7
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Output {{ $labels.output }} on {{ $labels.instance }} cannot keep up with its senders."

      - alert: LogboomSendersTurnedAway
        expr: increase(logboom_turned_away_total[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Input {{ $labels.input }} on {{ $labels.instance }} keeps refusing or losing traffic: {{ $labels.reason }}."

      - alert: LogboomRecordsFailing
        expr: sum without (failure) (rate(logboom_records_failed_total[5m])) / rate(logboom_records_received_total[5m]) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the records of {{ $labels.input }} on {{ $labels.instance }} fail."

      - alert: LogboomInputSilent
        expr: rate(logboom_records_received_total[15m]) == 0 and rate(logboom_records_received_total[1d]) > 0.1
        labels: {severity: warning}
        annotations:
          summary: "Input {{ $labels.input }} on {{ $labels.instance }} has received nothing for 15 minutes."

      - alert: LogboomReloadRefused
        expr: logboom_last_reload_failed == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "logboom on {{ $labels.instance }} refused its new config, and may not start with it. Its log says why."
