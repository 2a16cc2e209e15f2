# Shared by the launchers of a checkout. The caller sets $root first.

is_jdk25() {
  [ -x "$1/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

# Sets and exports JAVA_HOME.
find_jdk() {
  on_path=$(command -v java) && on_path=$(readlink -f "$on_path") || on_path=
  for home in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/*; do
    if is_jdk25 "$home"; then
      export JAVA_HOME="$home"
      return
    fi
  done
  echo "logboom: no JDK 25 in JAVA_HOME, on the PATH or under /usr/lib/jvm." \
    "Install one (openjdk-25-jdk, or Temurin 25 from https://adoptium.net), or point JAVA_HOME at it." >&2
  exit 1
}

# is_stale JAR MODULE...
is_stale() (
  jar=$1
  shift
  [ -f "$jar" ] || return 0
  cd "$root" || exit 1
  for module; do
    [ -z "$(find pom.xml "$module/pom.xml" "$module/src/main" -newer "$jar" -print -quit)" ] || return 0
  done
  return 1
)

# build_if_stale JAR MODULE...: the first module makes JAR from the others.
build_if_stale() {
  is_stale "$@" || return 0
  if ! command -v mvn >/dev/null; then
    echo "logboom: building needs Maven. Install it (apt-get install maven), then run this again." >&2
    exit 1
  fi
  (
    # Two launchers started together must not build over each other.
    if command -v flock >/dev/null; then flock 9; fi
    is_stale "$@" || exit 0
    echo "logboom: building..."
    # Even with colour off, Maven prints codes that reset it; a build that goes well has nothing else to say.
    cd "$root" && said=$(mvn -B -q -Dquick -Dmaven.test.skip -pl "$2" -am package 2>&1) && exit 0
    printf '%s\n' "$said" | sed "s/$(printf '\033')\[0\{0,1\}m//g"
    exit 1
  ) 9<"$root/pom.xml" </dev/null >&2 || exit 1
}
