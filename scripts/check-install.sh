#!/usr/bin/env bash
# Installs grundy from the checkout, from a git URL and from the packaged crate. Each must put
# only `grundy` on the PATH, and judge a catalogue problem in an empty folder. The git URL serves
# what is committed. Arguments, such as --debug, go to `cargo install`.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Shared, so that dependencies are built once.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target/check-install}

install_from() {
    local root=$work/$1
    shift
    cargo install --quiet --locked --root "$root" "$@"
}

check() {
    local root=$work/$1
    if [[ $(ls "$root/bin") != grundy ]]; then
        echo "$1: installed more than grundy:" "$root"/bin/* >&2
        exit 1
    fi
    mkdir "$root/empty"
    (cd "$root/empty" && GRUNDY_CACHE_DIR=$root/cache "$root/bin/grundy" test wythoff >&2)
    echo "ok: installed from the $1"
}

install_from checkout --path "$checkout" "$@"
check checkout

install_from repository --git "file://$checkout" "$@"
check repository

rm -f "$CARGO_TARGET_DIR"/package/grundy-*.crate
cargo package --quiet --no-verify --allow-dirty --package grundy --manifest-path "$checkout/Cargo.toml"
mkdir "$work/unpacked"
tar -xmzf "$CARGO_TARGET_DIR"/package/grundy-*.crate -C "$work/unpacked" --strip-components 1
install_from crate --path "$work/unpacked" "$@"
# The tool must not lean on its sources.
rm -r "$work/unpacked"
check crate
