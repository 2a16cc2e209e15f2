# Syslog to Kafka as JSON. Each host's records stay in order, and wait on disk while the brokers are away.
data_dir: data

inputs:
  devices:
    listen: tcp://0.0.0.0:5514
    steps:
      - drop: {severity: debug}
      - set: {site: berlin}
      # After a crash a record may come twice, with the same id.
      - id: {into: id}

outputs:
  stream:
    kafka: {bootstrap: "localhost:9092", topic: logs}
    key: "{host}"
    spool: {max_size: 10GiB, when_full: block}
