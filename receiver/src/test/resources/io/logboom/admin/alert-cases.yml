# For `promtool test rules`: each case makes one alert fire, or none.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="logboom", instance="a"}', values: 0x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{labels: '{alertname="LogboomDown"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_output_blocked{instance="a", output="o"}', values: 1x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{labels: '{alertname="LogboomOutputBlocked"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_records_dropped_total{instance="a", output="o", reason="damaged"}', values: _x20 7x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 22m
        exp_samples: [{labels: '{alertname="LogboomRecordsDropped"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_records_dropped_total{instance="a", output="o", reason="output_full"}', values: 0x20 7x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 22m
        exp_samples: [{labels: '{alertname="LogboomRecordsDropped"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_records_dropped_total{instance="a", output="o", reason="damaged"}', values: 7x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: []
  - interval: 1m
    input_series:
      - {series: 'logboom_output_failing{instance="a", output="o"}', values: 1x10}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 7m
        exp_samples: [{labels: '{alertname="LogboomOutputFailing"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_spool_bytes{instance="a", output="o"}', values: 80x5}
      - {series: 'logboom_spool_capacity_bytes{instance="a", output="o"}', values: 100x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{labels: '{alertname="LogboomSpoolFilling"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_ring_bytes{instance="a", output="o"}', values: 80x10}
      - {series: 'logboom_ring_capacity_bytes{instance="a", output="o"}', values: 100x10}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 7m
        exp_samples: [{labels: '{alertname="LogboomRingFull"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_turned_away_total{instance="a", input="i", reason="r"}', values: 0+1x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples: [{labels: '{alertname="LogboomSendersTurnedAway"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_records_failed_total{instance="a", input="i", failure="invalid"}', values: 0+5x20}
      - {series: 'logboom_records_received_total{instance="a", input="i"}', values: 0+100x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples: [{labels: '{alertname="LogboomRecordsFailing"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_records_received_total{instance="a", input="i"}', values: 0+10000x10 100000x25}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="LogboomInputSilent"}', value: 1}]
  - interval: 1m
    input_series:
      - {series: 'logboom_records_received_total{instance="a", input="i"}', values: 0x35}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: []
  - interval: 1m
    input_series:
      - {series: 'logboom_last_reload_failed{instance="a"}', values: 1x10}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 7m
        exp_samples: [{labels: '{alertname="LogboomReloadRefused"}', value: 1}]
