# Plain text, as from a Splunk forwarder with sendCookedData=false, broken into events by the props.conf that you have.
data_dir: data

inputs:
  forwarders:
    listen: tcp://0.0.0.0:5514
    line_break: {type: config, props_file: props.conf, sourcetype: "shop:server"}

outputs:
  events:
    file: logs/{source}/{date}.jsonl
