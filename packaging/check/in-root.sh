#!/bin/bash
# Runs in the clean root, with no init system running.
. /check/common.sh
cd /check
mount -t proc proc /proc
mount -t tmpfs -o noexec tmpfs /tmp

expect "there is no Java" not command -v java
expect "the package installs" dpkg -i logboom.deb
expect "the command is a relative link" test "$(readlink /usr/bin/logboom)" = ../lib/logboom/bin/logboom
expect "the class archive fits the installed files" env LOGBOOM_JAVA_OPTS=-Xshare:on logboom --version
main_job 514 /var/log/logboom setpriv --reuid logboom --regid logboom --clear-groups \
  --inh-caps +net_bind_service --ambient-caps +net_bind_service logboom run --config /etc/logboom/logboom.yaml
