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

# Debian 12 has no ruff, so it comes from conda-forge, unless one is on the PATH already.
need_ruff() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/riposte/ruff-0.16
  PATH=$PATH:$prefix/bin
  command -v ruff >/dev/null && return
  command -v micromamba >/dev/null || fail "linting Python needs ruff, or micromamba to install it"
  say "installing ruff into $prefix"
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge 'ruff=0.16'
}

# conda-forge's cpp-httplib and fmt, with the zstd and spdlog that go with them. Prints their folder.
# It is a level down because CMake looks for packages beside each bin folder on the PATH.
need_current_libraries() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/riposte/conda/httplib-0.43-fmt-12
  if [[ ! -d $prefix/include ]]; then
    command -v micromamba >/dev/null || fail "this needs micromamba, to install libraries from conda-forge"
    say "installing cpp-httplib and fmt into $prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      'cpp-httplib=0.43' 'fmt=12' 'spdlog=1.17' zstd >&2 || return
  fi
  echo "$prefix"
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
