# shellcheck shell=bash
# What the scripts share. They run from the top of the checkout, and keep their tools under target/.

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Puts the C cross-compiler (`python3 -m ziglang`) and `cargo-zigbuild` on PATH.
use_zig() {
  local folder=$PWD/target/zig
  [ -x "$folder/bin/pip" ] || python3 -m venv "$folder" || fail "install Python 3 with its venv module, which fetches zig."
  "$folder/bin/pip" install --quiet --disable-pip-version-check ziglang==0.17.1 cargo-zigbuild==0.24.1
  export PATH=$folder/bin:$PATH
  export ZIG_GLOBAL_CACHE_DIR=$folder/cache ZIG_LOCAL_CACHE_DIR=$folder/cache CARGO_ZIGBUILD_CACHE_DIR=$folder/cache
}
