#!/bin/bash
# Runs in the same root, booted: a service of its systemd.
. /check/common.sh
trap 'journalctl --no-pager --lines 60 --unit logboom.service --unit logboom.socket' EXIT
config=/etc/logboom/logboom.yaml
records=/var/log/logboom

property() { systemctl show --value --property "$1" logboom.service; }
is() { [ "$(property "$1")" = "$2" ]; }
runs_anew() { is SubState running && not is MainPID "$1"; }
receives() {
  send tcp 514 "$1"
  send udp 514 "$1, udp"
  await "it receives $1" stored $records "$1"
  await "it receives $1, udp" stored $records "$1, udp"
}
answers() (
  exec 3<>/dev/tcp/127.0.0.1/9514
  printf 'GET %s HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n' "$1" >&3
  read -r _ status _ <&3
  [ "$status" = 200 ]
)

echo "== Start"
await "it starts at boot" is SubState running
pid=$(property MainPID)
expect "it runs as logboom" test "$(stat -c %U "/proc/$pid")" = logboom
expect "/readyz agrees" answers /readyz
receives "on port 514"
fed=$(property WatchdogTimestampMonotonic)
expect "root can ask for its status" logboom status --json
expect "the exposure is at most 2.0" systemd-analyze security --no-pager --threshold=20 logboom.service
await "it feeds the watchdog" not is WatchdogTimestampMonotonic "$fed"

echo "== Reload"
exec 4<>/dev/tcp/127.0.0.1/514
cp $config /check/good.yaml
echo 'outptus: {}' >>$config
expect "a bad config fails the reload" not systemctl reload logboom
cp /check/good.yaml $config
# This one also gets the sandbox to rotate and compress.
echo '  copy: {file: /var/log/logboom/copy.log, rotate: {size: 64KiB, compress: zstd}}' >>$config
expect "a good config is reloaded" systemctl reload logboom
expect "it is still the same process" is MainPID "$pid"
seq -f '<14>kept open %g' 2000 >&4
exec 4>&-
await "a connection outlives both reloads" stored $records 'kept open 2000'
receives "after a reload"
await "the new output rotates and compresses" compgen -G "$records/copy*.zst"

echo "== kill -9"
kill -KILL "$pid"
await "it is restarted" runs_anew "$pid"
receives "after kill -9"

echo "== Socket unit"
systemctl stop logboom
systemctl enable --now logboom.socket
systemctl start logboom
pid=$(property MainPID)
(
  sent=0
  until [ -e /check/restarted ]; do
    echo "<14>restart $((++sent))" >/dev/tcp/127.0.0.1/514
    echo $sent >/check/sent
    sleep 0.1
  done
) &
sender=$!
await "a sender connects again and again" stored $records 'restart 3'
systemctl restart logboom
expect "it has restarted" runs_anew "$pid"
touch /check/restarted
expect "no connection was refused" wait $sender
all_stored_once() { [ "$(cat $records/*/*.log | grep -c '"message":"restart ')" = "$(cat /check/sent)" ]; }
await "all $(cat /check/sent) connections' records are stored, once" all_stored_once

echo "== Upgrade"
pid=$(property MainPID)
install -D -o logboom /dev/null /var/lib/logboom/spool/kept
cp $config /check/edited.yaml
expect "the next version installs" dpkg -i /check/next.deb
expect "it was restarted" runs_anew "$pid"
expect "the edited config is kept" cmp $config /check/edited.yaml
expect "the spool folder is kept" test -e /var/lib/logboom/spool/kept
receives "after the upgrade"

echo "== Stop"
send tcp 514 "last words"
systemctl stop logboom.socket logboom.service
expect "it stops cleanly" is Result success
expect "its status is 0" is ExecMainStatus 0
expect "the last record is stored" stored $records "last words"

echo "== Removal"
systemctl start logboom.socket logboom.service
expect "the package is removed" dpkg -r logboom
expect "the service has stopped" is MainPID 0
expect "the config is kept" test -e $config
expect "the package is purged" dpkg -P logboom
expect "the program and config are gone" test ! -e /usr/lib/logboom -a ! -e /etc/logboom
expect "the records are kept" stored $records "last words"
expect "data_dir is kept" test -e /var/lib/logboom/spool/kept

echo "== Install under systemd"
expect "the package installs" dpkg -i /check/next.deb
expect "it is running" is SubState running
receives "after a fresh install"
echo "The machine passed."
