# Applications whose messages are JSON. A few values become fields, and choose the file.
data_dir: data

inputs:
  apps:
    listen: tcp://0.0.0.0:5514
    mask:
      - {matches: '"card":"\d+"', with: '"card":"***"'}
    steps:
      - json_extract: {field: message, extract_fields: [time, level, error.code], prefix: ext_}
      - drop: {ext_level: debug}
      - timestamp: {field: ext_time}
        when: {ext_time: {exists: true}}
      - remove: [ext_time]

outputs:
  errors:
    file: logs/errors.jsonl
    when: {any: [{ext_level: [error, fatal]}, {ext_code: {min: 500}}]}
  rest:
    file: logs/apps/{app}.jsonl
    when: otherwise
