#!/usr/bin/env bash
# make-base.sh FOLDER: makes FOLDER/base, a clean Debian root with systemd and no Java, and FOLDER/vmlinuz to boot it.
set -euo pipefail
cd "$1"
# shellcheck disable=SC2016 # The fields are apt's.
read -r suite mirror < <(apt-get indextargets --format '$(CODENAME) $(REPO_URI)' 'Label: Debian' \
  "Codename: $(. /etc/os-release && echo "$VERSION_CODENAME")") || true

rm -rf base kernel
debootstrap --variant=minbase --include=systemd,systemd-sysv "${suite:-stable}" base ${mirror:+"$mirror"}
rm base/var/cache/apt/archives/*.deb

# The cloud kernel has NVMe and ext4 built in, so it needs neither modules nor an initrd.
mkdir kernel
cd kernel
apt-get download -q "$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ { print $2 }')"
dpkg -x ./*.deb .
mv boot/vmlinuz-* ../vmlinuz
cd ..
rm -rf kernel
