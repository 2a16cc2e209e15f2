# A central syslog server: a file for each host and day, and one more for what is urgent.
data_dir: data

inputs:
  tcp:
    listen: tcp://0.0.0.0:5514
    mask: &secrets
      - {matches: '(?i)(password|token)=\S+', with: '$1=***'}
  udp:
    listen: udp://0.0.0.0:5514
    mask: *secrets

outputs:
  hosts:
    file: logs/hosts/{host}/{date}.log
    format: "{timestamp} {host} {severity} {app}: {message}"
    rotate: {size: 1GiB, every: 1d, compress: zstd}
    retain: {age: 90d, size: 500GiB}
  urgent:
    file: logs/urgent.jsonl
    when: {severity: [emerg, alert, crit, err]}
    rotate: {every: 1d, compress: zstd}
    retain: {age: 365d}
