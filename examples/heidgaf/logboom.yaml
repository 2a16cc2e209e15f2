# heiDGAF's log collector: DNS lines are validated, and sent to its prefilter in packets of one client subnet.
# Invalid lines become dead letters, which name the field and the reason.
data_dir: data
memory: 512MiB # A quarter holds the open packets: enough for 100,000 subnets at once.

inputs:
  dns:
    listen: tcp://0.0.0.0:5514
    parse: none
    steps:
      - columns:
          field: message
          separator: " "
          names: [time, status_code, client_ip, dns_server_ip, domain_name, record_type, response_ip, size]
      - validate:
          status_code: [NOERROR, NXDOMAIN]
          client_ip: {type: ip}
          dns_server_ip: {type: ip}
          domain_name: {type: hostname}
          record_type: [A, AAAA]
          response_ip: {type: ip}
          size: {matches: '^\d+b$'}
      - timestamp: {field: time, format: "%Y-%m-%dT%H:%M:%S.%fZ"}
      - subnet: {field: client_ip, ipv4: 24, ipv6: 64, into: subnet_id}
      - id: {into: logline_id}
      - remove: [message, time]

outputs:
  prefilter:
    kafka: {bootstrap: "localhost:9092", topic: dns-packets}
    key: "{subnet_id}"
    packets: {size: 2000, timeout: 30s, overlap: true}
