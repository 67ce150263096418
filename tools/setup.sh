# shellcheck shell=bash
# Installing and configuring, shared by ./dev and the linter. Source it from the project's root.

# Relative paths in ccache's keys let a clone at another path reuse this one's objects.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

say() { printf 'dev: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

# apt_as_root PACKAGES WORD...: runs apt-get with these words, for the sake of these packages.
apt_as_root() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "run this as root first: apt-get install $1"
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" "${@:2}"
}

apt_install() {
  say "installing $*"
  apt_as_root "$*" update
  apt_as_root "$*" install -y --no-install-recommends "$@"
}

# Installs what is missing from the named lists in tools/packages.
need_packages() {
  local list package missing=()
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian, so nothing is installed for you; tools/packages lists what is needed"
    return
  fi
  for list; do
    while read -r package; do
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done <"tools/packages/$list.txt"
  done
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
}

# need_program PACKAGE FILE: puts one program on the PATH. Installing its package would start a public server.
need_program() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/riposte/bin name=${2##*/} download
  PATH=$PATH:${2%/*}:$folder
  command -v "$name" >/dev/null && return
  command -v apt-get >/dev/null || fail "the tests need $name on the PATH"
  say "unpacking $name from the package $1 into $folder"
  apt_as_root "$1" update
  mkdir -p "$folder"
  download=$(mktemp -d -p "$folder")
  (cd "$download" && apt-get -qq -o APT::Sandbox::User=root download "$1" && dpkg-deb --extract ./*.deb .)
  mv "$download$2" "$folder"
  rm -r "$download"
}

need_node_modules() {
  # Debian's npm conflicts with a Node from anywhere else, so look for the command and not the package.
  command -v npm >/dev/null || apt_install nodejs npm ca-certificates
  cmp -s package-lock.json node_modules/.installed-lock && return
  say "installing the npm packages that tests and linters use"
  npm ci --ignore-scripts --no-audit --no-fund
  cp package-lock.json node_modules/.installed-lock
}

# need_conda NAME PACKAGE...: installs from conda-forge into a folder of that name, and prints the folder.
# It is a level down because CMake looks for packages beside each bin folder on the PATH.
need_conda() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/riposte/conda/$1
  if [[ ! -s $prefix/conda-meta/history ]]; then
    command -v micromamba >/dev/null || fail "this needs micromamba, to install from conda-forge: ${*:2}"
    say "installing ${*:2} into $prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2 || return
  fi
  echo "$prefix"
}

# Debian 12 has no ruff, so it comes from conda-forge, unless one is on the PATH already.
need_ruff() {
  command -v ruff >/dev/null || PATH=$PATH:$(need_conda ruff-0.16 'ruff=0.16')/bin
}

# conda-forge's cpp-httplib and fmt, with the zstd and spdlog that go with them. Prints their folder.
need_current_libraries() { need_conda httplib-0.43-fmt-12 'cpp-httplib=0.43' 'fmt=12' 'spdlog=1.17' zstd; }

need_dotnet() {
  DOTNET_ROOT=$(need_conda dotnet-10 'dotnet-sdk=10')/lib/dotnet || return
  export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH
  # No usage reports or looks for updates, no servers left running, and no need for ICU.
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
  export DOTNET_GENERATE_ASPNET_CERTIFICATE=false MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
  export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
}

# configure DIRECTORY [CMAKE_FLAG...]
configure() {
  cmake -S . -B "$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}"
}

# configure_with_flags DIRECTORY COMPILER FLAGS [CMAKE_FLAG...]: the tests, with assertions, and by default not the
# service.
configure_with_flags() {
  say "$2 $3"
  CXX=$2 configure "$1" -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$3 -UNDEBUG" \
    -DRIPOSTE_SERVICE=OFF -DRIPOSTE_TESTS=ON -DRIPOSTE_WERROR=ON "${@:4}"
}

# run_tests DIRECTORY [CTEST_FLAG...]
run_tests() {
  ctest --test-dir "$1" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --timeout 600 --output-on-failure --no-tests=error \
    "${@:2}"
}
