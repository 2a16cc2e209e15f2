# shellcheck shell=bash
# Shared by the checks, inside the Debian root and outside it.
set -euo pipefail

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect CLAIM COMMAND...
expect() {
  "${@:2}" || fail "$1"
  echo "ok: $1"
}

# await CLAIM COMMAND...: patient enough for an emulated machine.
await() {
  local deadline=$((SECONDS + 240))
  until "${@:2}" 2>/dev/null; do
    [ $SECONDS -lt $deadline ] || fail "$1"
    sleep 0.3
  done
  echo "ok: $1"
}

not() { ! "$@"; }

# send tcp|udp PORT TEXT
send() { logger "--$1" --server 127.0.0.1 --port "$2" "$3"; }

# stored FOLDER TEXT
stored() { grep -rqs "\"message\":\"$2\"" "$1"; }

# main_job PORT FOLDER COMMAND...: starts a receiver, sends it records, finds them in FOLDER, and stops it.
main_job() {
  local port=$1 folder=$2 receiver
  "${@:3}" >receiver.log 2>&1 &
  receiver=$!
  # shellcheck disable=SC2064 # It is this process that must not be left behind.
  trap "kill $receiver; cat receiver.log" EXIT
  await "it is ready" grep -q 'INFO Ready' receiver.log
  for protocol in tcp udp; do
    send $protocol "$port" "over $protocol"
    await "a record over $protocol is stored" stored "$folder" "over $protocol"
  done
  kill $receiver
  trap 'cat receiver.log' EXIT
  expect "it stops with status 0" wait $receiver
  expect "it logged no warning" not grep -iE 'warn|error' receiver.log
  trap - EXIT
}
