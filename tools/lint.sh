#!/usr/bin/env bash
# Runs each linter on the files that are its kind: those named, or all. It goes on after a failure, to show them all.
set -euo pipefail
# shellcheck source=tools/setup.sh
source tools/setup.sh

need_packages build test clang lint
need_node_modules

files=("$@")
for file; do [[ -f $file ]] || fail "no such file: $file"; done
(($# > 0)) || mapfile -d '' files < <(git ls-files -z --cached --others --exclude-standard)

cpp=() shell=() javascript=() console=() binding=() csharp=() python=()
for file in "${files[@]}"; do
  [[ -f $file ]] || continue
  case $file in
    *.cpp | *.hpp | *.c | *.h) cpp+=("$file") ;;
    *.sh | dev | .ci/run | packaging/debian/p*) shell+=("$file") ;;
    console/*.js) javascript+=("$file") console+=("$file") ;;
    clients/js/*.ts | examples/web-game/*js) javascript+=("$file") binding+=("$file") ;;
    *.cs) csharp+=("$file") ;;
    *.js | *.mjs | *.ts) javascript+=("$file") ;;
    *.py) python+=("$file") ;;
  esac
done

clang_format() { clang-format-16 --dry-run --Werror "$@"; }
shell_check() { shellcheck --external-sources "$@"; }
eslint() { node_modules/.bin/eslint --max-warnings 0 "$@"; }
type_script() { node_modules/.bin/tsc --project console; }
binding_types() {
  node tools/bindings/generate.mjs && node_modules/.bin/tsc --project clients/js --noEmit &&
    node_modules/.bin/tsc --project tests/clients
}
# The compiler's analyzers run when `./dev clients` builds the C#.
dotnet_format() { need_dotnet && dotnet format whitespace --folder --verify-no-changes --include "$@"; }
mypy_strict() { mypy --strict --cache-dir build/mypy "$@"; }
ruff_check() { need_ruff && ruff check "$@" && ruff format --diff "$@"; }

# Configured apart, since clang-tidy can read neither g++'s warning flags nor its precompiled headers.
clang_tidy() {
  CXX=clang++-16 configure build/lint -DRIPOSTE_TESTS=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null &&
    node tools/tidy.mjs build/lint "$@"
}

failed=()
run() {
  (($# > 1)) || return 0
  say "$1: $(($# - 1)) file(s)"
  "$@" || failed+=("$1")
}

run clang_format "${cpp[@]}"
run shell_check "${shell[@]}"
run eslint "${javascript[@]}"
run type_script "${console[@]}"
run binding_types "${binding[@]}"
run dotnet_format "${csharp[@]}"
run ruff_check "${python[@]}"
run mypy_strict "${python[@]}"
run clang_tidy "${cpp[@]}"

if ((${#failed[@]} > 0)); then
  say "failed: ${failed[*]}"
  exit 1
fi
