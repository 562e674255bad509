#!/usr/bin/env bash
# Installs what check-windows.sh needs, and builds its programs in target/windows/bin.
# It needs Debian 12, the right to install packages, and micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."
home=$PWD/target/windows
target=x86_64-pc-windows-gnu
mingw=x86_64-w64-mingw32-gcc

if ! command -v wine >/dev/null || ! command -v $mingw >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32 >/dev/null
fi

# conda-forge has no standard library for this target, so that is built from its source.
toolchain=$home/toolchain
if [[ ! -x $toolchain/bin/cargo ]]; then
    micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.89.0 rust-src=1.89.0 >/dev/null
fi
export PATH=$toolchain/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$home/build
objects=$toolchain/lib/rustlib/$target/lib
mkdir -p "$objects" "$home/bin" "$home/misbehave/src"
for name in rsbegin rsend; do
    rustc "$toolchain/lib/rustlib/src/rust/library/rtstartup/$name.rs" -Awarnings \
        --target $target --emit=obj -o "$objects/$name.o"
done

built=$CARGO_TARGET_DIR/$target/debug
cargo build -q --locked -Zbuild-std --target $target --bin grundy --bin wythoff
cp -p "$built/grundy.exe" "$built/wythoff.exe" "$home/bin"

cp -p tests/fixtures/misbehave.rs "$home/misbehave/src/main.rs"
printf '[package]\nname = "misbehave"\nedition = "2021"\n[profile.dev]\ndebug = "line-tables-only"\n[workspace]\n' \
    >"$home/misbehave/Cargo.toml"
# With the stack that grundy asks the linker for.
cargo rustc -q --manifest-path "$home/misbehave/Cargo.toml" -Zbuild-std --target $target \
    -- -O -Clink-arg=-Wl,--stack,0x20000000
cp -p "$built/misbehave.exe" "$home/bin"

$mingw -O2 scripts/windows/programs.c -o "$home/bin/programs.exe"
$mingw -O2 -shared scripts/windows/random.c -ladvapi32 -o "$home/bin/bcryptprimitives.dll"
