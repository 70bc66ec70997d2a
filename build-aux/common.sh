# shellcheck shell=bash
# What the scripts of this folder share.

set -euo pipefail

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export build_dir
build_dir=$(realpath -m "${LASHLINE_BUILD_DIR:-$source_dir/_build}")

# The rows of packages.txt for these jobs, as "package probe".
packages_for() {
  awk -v jobs=" $* " 'NF == 3 && index(jobs, " " $1 " ") { print $2, $3 }' "$source_dir/build-aux/packages.txt"
}

is_debian() {
  [ -r /etc/debian_version ] && command -v apt-get >/dev/null
}

is_present() {
  local package=$1 probe=$2
  if is_debian; then
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null
    return
  fi
  case $probe in
    -) true ;;
    pc:*) pkg-config --exists "${probe#pc:}" 2>/dev/null ;;
    h:*) echo "#include <${probe#h:}>" | cc -E - >/dev/null 2>&1 ;;
    *) command -v "$probe" >/dev/null ;;
  esac
}

# Installs what these jobs need and the system lacks. Where it cannot, it lists that, and fails.
provide() {
  local missing=() listing='' package probe
  while read -r package probe; do
    if ! is_present "$package" "$probe"; then
      missing+=("$package")
      listing+="  ${probe#*:} (Debian's $package)"$'\n'
    fi
  done < <(packages_for "$@")
  [ ${#missing[@]} -gt 0 ] || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  if ! is_debian || ! command -v "${apt[0]}" >/dev/null; then
    printf 'Please install these, and try again:\n%s' "$listing" >&2
    return 1
  fi
  echo "Installing ${missing[*]}" >&2
  # One source that cannot be reached must not keep us from the others.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# configure FOLDER [OPTION…]
configure() {
  local folder=$1
  shift
  if [ ! -f "$folder/build.ninja" ]; then
    meson setup "$folder" "$source_dir" "$@"
  elif [ $# -gt 0 ]; then
    meson configure "$folder" "$@"
  fi
}

# Builds what would be installed from this folder, which leaves the tests out.
build_product() {
  local folder=$1 targets
  ninja -C "$folder" build.ninja >/dev/null
  mapfile -t targets < <(meson introspect "$folder" --installed --indent |
    awk -F '"' -v folder="$folder/" 'index($2, folder) == 1 { print substr($2, length(folder) + 1) }')
  ninja -C "$folder" data/gschemas.compiled "${targets[@]}"
}

# Runs a command whose programs have sanitizers, which in Debian 12 cannot start where addresses are randomised as
# widely as newer kernels do it.
unrandomized() {
  local launcher=(setarch "$(uname -m)" --addr-no-randomize)
  "${launcher[@]}" true 2>/dev/null || launcher=()
  "${launcher[@]}" "$@"
}
