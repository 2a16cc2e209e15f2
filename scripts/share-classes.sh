#!/usr/bin/env bash
# share-classes.sh JAR [JAVA_HOME [OPTION...]]
# Makes the class-data-sharing archive beside JAR, from the classes that a short trial loads. It shortens every start.
# The JVM ignores an archive that was made for other jars or another run time.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
. "$root/scripts/checkout.sh"
find_jdk
jar=$(readlink -f "$1")
java=("${2:-$JAVA_HOME}/bin/java" "@$root/receiver/src/main/jvm.options" "${@:3}")
export LC_ALL=C.UTF-8
unset NOTIFY_SOCKET JOURNAL_STREAM

trial=$(mktemp -d)
service=
finish() {
  status=$?
  [ -z "$service" ] || kill -KILL "$service" 2>/dev/null || true
  [ $status = 0 ] || cat "$trial/log" >&2
  rm -rf "$trial" "$jar.$$"
}
trap finish EXIT
cd "$trial"
cat >logboom.yaml <<'YAML'
admin: 127.0.0.1:0
inputs:
  trial: {listen: "tcp://127.0.0.1:0"}
outputs:
  files: {file: "logs/{host}.log"}
YAML

await() {
  for _ in $(seq 600); do
    kill -0 "$service"
    if "$@"; then return; fi
    sleep 0.05
  done
  return 1
}

"${java[@]}" -XX:DumpLoadedClassList=classes -jar "$jar" run --config logboom.yaml >log 2>&1 &
service=$!
await grep -qs 'INFO Ready' log
port=$(sed -n 's/.*Input trial is listening on [^ ]*:\([0-9]*\).*/\1/p' log)
printf '%s\n' '<14>Jan  4 10:00:00 web app[1]: one' '<14>1 2027-01-04T10:00:00Z web app 1 - [a b="c"] two' \
  >"/dev/tcp/127.0.0.1/$port"
kill "$service"
wait "$service"
service=

# Moved into place whole, since a running JVM may have the old one mapped.
"${java[@]}" -Xshare:dump -XX:SharedClassListFile=classes "-XX:SharedArchiveFile=$jar.$$" -cp "$jar" >>log 2>&1
chmod 644 "$jar.$$"
mv -f "$jar.$$" "${jar%.jar}.jsa"
