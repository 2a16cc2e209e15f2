#!/usr/bin/env bash
# build.sh VERSION: makes the tarball and the .deb for this machine's architecture. `mvn -Pdist package` runs it.
set -euo pipefail
shopt -s nullglob
umask 022
root=$(dirname "$(dirname "$(readlink -f "$0")")")
. "$root/scripts/checkout.sh"
find_jdk

version=$1
here=$root/packaging
target=$here/target
built=$root/receiver/target
options=$root/receiver/src/main/jvm.options
stage=$target/stage
# What both packages hold: everything that bin/logboom needs.
home=$stage/logboom-$version

fail() {
  echo "logboom: $*" >&2
  exit 1
}

command -v dpkg-deb >/dev/null || fail "making the packages needs dpkg-deb. Install dpkg."
# Each library has its own name for an architecture.
case $(uname -sm) in
  "Linux x86_64") architecture=amd64 own_native='linux[/_](amd64|x86_64)[/.]|epoll_x86_64' ;;
  "Linux aarch64") architecture=arm64 own_native='linux[/_]aarch_?64[/.]|epoll_aarch_64' ;;
  *) fail "the packages are made on Linux, for x86-64 or 64-bit Arm, and this is $(uname -sm)." ;;
esac

# A library would unpack its native code to /tmp, which may be noexec. So it is moved out of the jar now.
add_library() {
  local jar=$1 natives
  natives=$("$JAVA_HOME/bin/jar" tf "$jar" | grep -E '\.(so|dll|dylib|jnilib)$') || {
    install -m 644 "$jar" "$home/lib"
    return
  }
  mkdir "$stage/jar"
  (
    cd "$stage/jar"
    "$JAVA_HOME/bin/jar" xf "$jar"
    { grep -iE "$own_native" <<<"$natives" || true; } | xargs -r install -m 644 -t "$home/native"
    xargs rm <<<"$natives"
    find . -type d -empty -delete
    if [ -n "$(find . -name '*.class' ! -name module-info.class -print -quit)" ]; then
      "$JAVA_HOME/bin/jar" cfM "$home/lib/${jar##*/}" .
    fi
  )
  rm -r "$stage/jar"
}

add_program() {
  mkdir -p "$home"/{bin,lib,native}
  install -m 755 "$here/launcher" "$home/bin/logboom"
  install -m 644 "$built/logboom.jar" "$options" "$home"
  # The manifest names the libraries. target/lib may also hold those of earlier builds.
  (cd "$stage" && "$JAVA_HOME/bin/jar" xf "$built/logboom.jar" META-INF/MANIFEST.MF)
  for library in $(tr -d '\r' <"$stage/META-INF/MANIFEST.MF" | sed -z 's/\n //g' | sed -n 's/^Class-Path://p'); do
    add_library "$built/$library"
  done
}

add_runtime() {
  local modules
  modules=$("$JAVA_HOME/bin/jdeps" --multi-release 25 --ignore-missing-deps --print-module-deps \
    --class-path "$home/lib/*" "$home/logboom.jar" |
    # Jackson and SafeRE only look for these. The first would bring fonts, images and X11.
    tr , '\n' | grep -vxE 'java\.desktop|jdk\.incubator\.vector' | paste -sd,)
  # Found by name at run time, so that jdeps cannot see them: charsets, and Kafka's SASL, JAAS and Kerberos.
  modules+=,jdk.charsets,jdk.management,java.security.sasl,jdk.security.auth,jdk.security.jgss,jdk.naming.dns
  # For operators: jcmd and flight recordings.
  modules+=,jdk.jcmd,jdk.jfr
  modules+=$(sed -n 's/^--add-modules[= ]/,/p' "$options" | tr -d '\n')
  "$JAVA_HOME/bin/jlink" --add-modules "$modules" --no-header-files --no-man-pages --output "$home/runtime"
  chmod -R u+w,go=u-w "$home/runtime"
  find "$home/runtime/lib" -name '*.so' -exec chmod 644 {} +
}

# run_tool CLASS ARGUMENT...: runs one of this module's programs on the packaged run time and libraries.
run_tool() {
  "$home/runtime/bin/java" "@$options" "${native_options[@]}" "-Djava.io.tmpdir=$stage/none" \
    -cp "$home/logboom.jar:$target/classes" "io.logboom.packaging.$1" "${@:2}" 2> >(grep -v tmpdir >&2)
}
native_options=("-Djava.library.path=$home/native" -Dorg.xerial.snappy.use.systemlib=true)

# add_documents FOLDER
add_documents() {
  mkdir -p "$1"
  cp -r --no-preserve=mode "$root"/README.m[d] "$root"/docs/* "$root"/example[s] "$here"/monitorin[g] "$1"
}

make_deb() {
  local deb=$stage/deb
  local doc=$deb/usr/share/doc/logboom
  mkdir -p "$deb"/{DEBIAN,usr/bin,usr/lib,usr/share/man/man1}
  cp -al "$home" "$deb/usr/lib/logboom"
  ln -s ../lib/logboom/bin/logboom "$deb/usr/bin/logboom"
  install -D -m 644 -t "$deb/etc/logboom" "$here/logboom.yaml"
  install -D -m 644 -t "$deb/usr/lib/systemd/system" "$root"/systemd/logboom.{service,socket}
  install -D -m 644 "$root/systemd/logboom.sysusers" "$deb/usr/lib/sysusers.d/logboom.conf"
  install -D -m 644 "$stage/logboom.bash" "$deb/usr/share/bash-completion/completions/logboom"
  install -D -m 644 "$here/debian/lintian-overrides" "$deb/usr/share/lintian/overrides/logboom"
  gzip -9n <"$stage/logboom.1" >"$deb/usr/share/man/man1/logboom.1.gz"
  add_documents "$doc"
  install -m 644 "$here/debian/copyright" "$doc"

  local maintainer="${DEBFULLNAME:-logboom maintainers} <${DEBEMAIL:-maintainers@logboom.invalid}>"
  printf 'logboom (%s) unstable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' \
    "$version" "$version" "$maintainer" "$(date -R)" | gzip -9n >"$doc/changelog.gz"
  {
    cat "$here/debian/control"
    printf '%s\n' "Version: $version" "Architecture: $architecture" "Maintainer: $maintainer" \
      "Installed-Size: $(du -sk "$deb" | cut -f1)"
  } >"$deb/DEBIAN/control"
  install -m 755 "$here"/debian/{postinst,prerm,postrm} "$deb/DEBIAN"
  echo /etc/logboom/logboom.yaml >"$deb/DEBIAN/conffiles"
  (cd "$deb" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
  # With SOURCE_DATE_EPOCH, dpkg-deb would change the jars' times, and so void the class archive.
  env -u SOURCE_DATE_EPOCH dpkg-deb --root-owner-group -Zgzip -z6 --build "$deb" "$target"
}

make_tarball() {
  install -m 644 "$here/logboom.yaml" "$root/LICENSE" "$home"
  install -D -m 644 -t "$home/systemd" "$root"/systemd/*
  install -D -m 644 -t "$home/share/man/man1" "$stage/logboom.1"
  install -D -m 644 "$stage/logboom.bash" "$home/share/bash-completion/completions/logboom"
  add_documents "$home/share/doc"
  tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner \
    --file "$target/logboom-$version-linux-$architecture.tar.gz" --directory "$stage" "${home##*/}"
}

rm -rf "$stage" "$target"/logboom_*.deb "$target"/logboom-*.tar.gz
add_program
add_runtime
run_tool RuntimeCheck
run_tool ManPage "$version" >"$stage/logboom.1"
run_tool Completion >"$stage/logboom.bash"
"$here/../scripts/share-classes.sh" "$home/logboom.jar" "$home/runtime" "${native_options[@]}"
make_deb
make_tarball
rm -r "$stage"
