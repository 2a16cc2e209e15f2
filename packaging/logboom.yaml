# logboom's config. The manual is in /usr/share/doc/logboom; start with config.md.
#
#   logboom check --config /etc/logboom/logboom.yaml     finds mistakes
#   systemctl reload logboom                             applies it, and closes no connection
#   logboom status                                       shows who is sending and what is stuck
#
# Every user can read this file. Keep secrets elsewhere, and name them as ${file:PATH} or ${env:NAME}.

# Spools, dead letters and the control socket.
data_dir: /var/lib/logboom

# The status page, /metrics, /healthz and /readyz. It has no login, so it stays on loopback.
admin: 127.0.0.1:9514

# All buffered bytes together.
memory: 128MiB

# Records that failed a check, or that an output refused for good.
dead_letter:
  retain: {age: 30d, size: 1GiB}

inputs:
  # Plain syslog has no login either, so only this machine and private networks may send.
  # For IPv6 as well, listen on [::]:514 and allow your prefixes.
  tcp:
    listen: tcp://0.0.0.0:514
    allow: [127.0.0.0/8, 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16]
  udp:
    listen: udp://0.0.0.0:514
    allow: [127.0.0.0/8, 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16]

  # The group logboom must be able to read these files.
  # tls:
  #   listen: tls://0.0.0.0:6514
  #   tls: {cert: server.pem, key: server.key, client_ca: ca.pem}

outputs:
  # JSON lines, in a file for each host and day. The service can write only under /var/log/logboom and data_dir.
  archive:
    file: /var/log/logboom/{host}/{date}.log
    rotate: {size: 256MiB, every: 1d, compress: zstd}
    # Past either limit, the oldest files are deleted.
    retain: {age: 30d, size: 10GiB}

  # Records wait in a spool on disk while Kafka is down.
  # stream:
  #   kafka: {bootstrap: "localhost:9092", topic: logs}
  #   key: "{host}"
  #   spool: {max_size: 10GiB}
