# shellcheck shell=bash
# `./dev clients`: builds the library for players' devices, leaves packages in build/packages, and checks each as it is
# installed. docs/client/clients.md has the details.

version=$(sed -n 's/^project(riposte VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
packages=$PWD/build/packages

# cross_build TARGET TOOLCHAIN_FILE [CMAKE_FLAG...]: builds it, and checks the archived digests and Showdown's checksum.
cross_build() {
  configure "build/clients/$1" --toolchain "$2" -DRIPOSTE_SERVICE=OFF -DRIPOSTE_TESTS=ON "${@:3}"
  cmake --build "build/clients/$1"
  run_tests "build/clients/$1"
}

# notices FILE...: the library's notices, then those of a toolchain's runtime.
notices() {
  cat resolver/capi/NOTICES.txt
  local file
  for file; do
    printf '\n======== %s/%s ========\n\n' "$(basename "${file%/*}")" "${file##*/}"
    cat "$file"
  done
}

# check NAME...: runs each tests/clients/NAME.check.mjs.
check() {
  local name
  for name; do RIPOSTE_BIN=$PWD/build/riposte node --test "tests/clients/$name.check.mjs"; done
}

build_wasm() {
  local emscripten fmt
  emscripten=$(need_conda emscripten-4 'emscripten=4.0')
  emscripten=$(dirname "$(realpath "$emscripten/bin/emcc")")
  # conda-forge's Emscripten brings Binaryen 117, which refuses the flags that it passes.
  EM_BINARYEN_ROOT=$(need_conda binaryen-121 'binaryen=121')
  export EM_BINARYEN_ROOT
  # Debian's fmt 9 does not compile with this clang.
  fmt=$(need_current_libraries)
  cross_build wasm "$emscripten/cmake/Modules/Platform/Emscripten.cmake" -DRIPOSTE_FMT_INCLUDE_DIR="$fmt/include" \
    -DCMAKE_EXE_LINKER_FLAGS=-Wno-version-check -DCMAKE_CROSSCOMPILING_EMULATOR="$(command -v node)"
  notices "$emscripten"/{LICENSE,system/lib/{libc/musl/COPYRIGHT,{libcxx,libcxxabi,libunwind,compiler-rt}/LICENSE.TXT}} \
    >build/clients/wasm/NOTICES.txt
}

# The service's binary and this machine's library, as `./dev build` or `./dev test` last configured them.
build_native() {
  need_packages build
  configure build
  cmake --build build --target riposte riposte_shared
}

pack_npm() {
  local folder=build/clients/npm
  rm -rf "$folder" && mkdir -p "$packages"
  node_modules/.bin/tsc --project clients/js
  cp build/clients/wasm/riposte.wasm "$folder/dist"
  cp clients/js/{package.json,README.md} build/clients/wasm/NOTICES.txt "$folder"
  (cd "$folder" && npm pkg set version="$version" && npm pack --silent --pack-destination "$packages")
}

build_wasm_benchmark() {
  cmake --build build --target riposte_checksum
  node tools/bindings/generate.mjs
  build_wasm
  pack_npm
}

# pack_library TARGET TOOLCHAIN_NOTICE...: builds and checks a target with a file in clients/toolchains.
pack_library() {
  local name=riposte-$version-$1
  need_packages "$1"
  cross_build "$1" "clients/toolchains/$1.cmake"
  rm -rf "build/clients/$name" && mkdir -p "$packages"
  cmake --install "build/clients/$1" --component library --strip --prefix "build/clients/$name" >/dev/null
  notices "${@:2}" >"build/clients/$name/share/doc/riposte/NOTICES.txt"
  (cd build/clients && cmake -E tar cf "$packages/$name.zip" --format=zip "$name")
  RIPOSTE_TARGET=$1 check library
}

# collect_natives: lays out this machine's library, and those of this run's other targets, as NuGet wants them.
collect_natives() {
  local target runtimes=build/clients/natives/runtimes
  rm -rf build/clients/natives
  install -D --strip build/libriposte.so "$runtimes/linux-x64/native/libriposte.so"
  notices >build/clients/natives/NOTICES.txt
  for target in "${targets[@]}"; do
    local built=build/clients/riposte-$version-$target
    case $target in
      arm64) install -D "$built/lib/libriposte.so" "$runtimes/linux-arm64/native/libriposte.so" ;;
      armv7) install -D "$built/lib/libriposte.so" "$runtimes/linux-arm/native/libriposte.so" ;;
      windows)
        install -D "$built/bin/riposte.dll" "$runtimes/win-x64/native/riposte.dll"
        cp "$built/share/doc/riposte/NOTICES.txt" build/clients/natives
        ;;
    esac
  done
  cp clients/csharp/README.md build/clients/natives
}

client_windows() {
  # A Windows of its own, which offers to fetch neither Mono nor a browser.
  export WINEPREFIX=$PWD/build/clients/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  pack_library windows /usr/share/doc/{mingw-w64-common,gcc-mingw-w64-base}/copyright
}

client_arm64() { pack_library arm64; }
client_armv7() { pack_library armv7; }

client_wasm() {
  need_packages test
  build_wasm
  pack_npm
  check npm service_client web_game
}

client_dotnet() {
  need_dotnet
  collect_natives
  dotnet pack clients/csharp --verbosity quiet --artifacts-path build/clients/dotnet --output "$packages" \
    -p:Version="$version" -p:Contents="$PWD/build/clients/natives"
  check nuget
}

client_unity() {
  need_packages clang unity
  need_dotnet
  collect_natives
  local fmt folder=$packages/com.riposte.engine objects=build/clients/unity
  fmt=$(need_current_libraries)
  node tools/bindings/unity.mjs "$folder" "$version" build/clients/natives "$fmt/include" /usr/include
  # As IL2CPP compiles them: with no folder to include from, and nothing defined.
  rm -rf "$objects" && mkdir "$objects"
  (cd "$objects" && printf '%s\0' "$folder"/Plugins/Source/*.cpp |
    xargs -0 -n 1 -P "$CMAKE_BUILD_PARALLEL_LEVEL" ccache clang++-16 -std=c++20 -fPIC -c)
  clang++-16 -shared "$objects"/*.o -o "$objects/libgame.so"
  check unity
}

# Those that give libraries to the .NET and Unity packages come before them.
all_clients=(windows arm64 armv7 wasm dotnet unity)

dev_clients() {
  local target targets=()
  for target; do
    [[ " ${all_clients[*]} " == *" $target "* ]] || fail "no target is named '$target'; there are: ${all_clients[*]}"
  done
  # The C# example plays against the web game's backend, which needs the npm package.
  [[ " $* " != *" dotnet "* ]] || set -- "$@" wasm
  for target in "${all_clients[@]}"; do
    (($# > 0)) && [[ " $* " != *" $target "* ]] || targets+=("$target")
  done

  need_node_modules
  build_native
  node tools/bindings/generate.mjs
  for target in "${targets[@]}"; do
    local started=$SECONDS
    "client_$target"
    say "$target passed in $((SECONDS - started)) s"
  done
}
