# Java applications that log through syslog, a line at a time. Each stack trace becomes one record with its log line.
data_dir: data

inputs:
  apps:
    listen: tcp://0.0.0.0:5514
    unescape: true # A relay may have turned tabs into #011.
    multiline: {preset: java}
    steps:
      - regex: {field: message, pattern: '\n(?<exception>[\w$]+(?:\.[\w$]+)+)(?::|\n)'}

outputs:
  apps:
    file: logs/apps/{app}.jsonl
    rotate: {size: 1GiB, compress: zstd}
    retain: {age: 30d}
  exceptions:
    file: logs/exceptions.log
    when: {exception: {exists: true}}
    format: "{timestamp} {host} {app}: {message}"
    newlines: keep
    rotate: {size: 1GiB, compress: zstd}
    retain: {age: 30d}
