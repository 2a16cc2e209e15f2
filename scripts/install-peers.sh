#!/bin/sh
# Installs the programs that the tests and the race talk to, on Debian. Needs root or sudo.
set -eu
packages="maven bsdutils openssl haproxy logrotate strace zstd
  rsyslog rsyslog-gnutls rsyslog-openssl rsyslog-relp rsyslog-kafka
  libivykis0 libnet1 libpcre3 libwrap0 libjson-c5 librdkafka1 libglib2.0-0
  chromium chromium-driver prometheus systemd python3"
as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

missing=
for package in $packages; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
# Debian's syslog-ng conflicts with rsyslog, so it is unpacked instead of installed.
unpacked=$HOME/.cache/logboom/syslog-ng
# loggen looks for its plugins only where the package would have put them. This copies them there, unless they are.
place_loggen_plugins() {
  for plugins in "$unpacked"/usr/lib/syslog-ng/*/loggen; do
    place=${plugins#"$unpacked"}
    [ -d "$place" ] || as_root install -D -m 644 -t "$place" "$plugins"/*.so
  done
}
if [ -z "$missing" ] && [ -x "$unpacked/usr/sbin/syslog-ng" ]; then
  place_loggen_plugins
  exit 0
fi

downloads=$(mktemp -d)
policy=/usr/sbin/policy-rc.d
own_policy=
clean_up() {
  rm -rf "$downloads"
  [ -z "$own_policy" ] || as_root rm -f "$policy"
}
trap clean_up EXIT
trap 'exit 1' HUP INT TERM
# Debian starts the services it installs, unless this program says no. A machine's own policy is left in charge.
if [ ! -e "$policy" ]; then
  own_policy=yes
  printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$policy"
fi

as_root apt-get update -q
# shellcheck disable=SC2086 # A list of words.
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends $missing
# Nor are they to start at the next boot.
for package in $missing; do
  case $package in
    haproxy | prometheus | rsyslog) as_root systemctl --root=/ --quiet disable "$package.service" ;;
  esac
done
(cd "$downloads" && apt-get download -q syslog-ng-core syslog-ng-mod-rdkafka)
mkdir -p "$unpacked"
for deb in "$downloads"/*.deb; do
  dpkg -x "$deb" "$unpacked"
done
place_loggen_plugins
