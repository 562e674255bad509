#!/usr/bin/env bash
# Cross-builds grundy for Windows and tries it under Wine. Prints each verdict, and fails if one is
# wrong. No Windows compiler is run, so programs are built here and named with --command.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scripts/windows/build.sh

export WINEPREFIX=$checkout/target/windows/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# Wine starts its debugger on a crash, even where Windows has been told not to.
export WINEDLLOVERRIDES=winedbg.exe=d
unset GRUNDY_CACHE_DIR XDG_CACHE_HOME
mkdir -p "$WINEPREFIX"
wineserver --kill || true
wineserver --wait
wineserver --persistent
trap 'wineserver --kill' EXIT
wine wineboot --init >/dev/null 2>&1
cp target/windows/bin/*.dll "$WINEPREFIX/drive_c/windows/system32"

# Every path has a drive letter, backslashes, a space and Chinese.
desk='C:\my 题目'
work="$WINEPREFIX/drive_c/my 题目"
rm -rf "$work"
mkdir "$work"
cp target/windows/bin/*.exe "$work"
cd "$work"
programs="\"$desk\\programs.exe\""
failures=0

# report NAME FOUND WANTED: WANTED is a regular expression.
report() {
    if [[ $2 =~ $3 ]]; then
        printf 'ok    %-30s %s\n' "$1" "$(tr -s ' \n' ' ' <<<"${BASH_REMATCH[0]}")"
    else
        printf 'WRONG %-30s wanted %s, but got:\n%s\n' "$1" "$3" "$2"
        failures=$((failures + 1))
    fi
}

grundy() {
    timeout 120 wine "$work/grundy.exe" "$@" </dev/null 2>&1 | cat || true
}

# expect NAME WANTED ARGUMENT...
expect() {
    report "$1" "$(grundy "${@:3}")" "$2"
}

# one_case INPUT ANSWER
one_case() {
    mkdir -p "$work/cases"
    echo "$1" >"$work/cases/1.in"
    echo "$2" >"$work/cases/1.ans"
}

# judge NAME WANTED COMMAND FLAG...
judge() {
    expect "$1" "$2" test --cases "$desk\\cases" --command "${@:3}"
}

# misbehave ORDER WANTED FLAG...: the orders are those of tests/fixtures/misbehave.rs.
misbehave() {
    one_case "$1" ok
    judge "$1" "$2" "$desk\\misbehave.exe" "${@:3}"
}

# wait_for COMMAND...: for up to half a minute.
wait_for() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.1
    done
}

no_solution_runs() {
    ! pgrep -f 'misbehave\.exe.*hold' >/dev/null
}

report_survivors() {
    wait_for no_solution_runs
    report "$1" "$(no_solution_runs && echo 'no process is left')" 'no process is left'
}

misbehave behave 'AC +1 of 1'
misbehave loop 'TLE .*of CPU time' --time-limit 1
misbehave threads 'TLE .*of CPU time' --time-limit 1
misbehave 'await loop' 'TLE .*of CPU time' --time-limit 1
misbehave sleep 'TLE .*of wall time' --time-limit 0.5
misbehave 'touch 100' 'AC +1 of 1' --memory-limit 200
misbehave 'touch 400' 'MLE .*200 MiB of memory' --memory-limit 200
misbehave 'await hog' 'MLE .*200 MiB of memory' --memory-limit 200
misbehave 'reserve 500' 'AC +1 of 1' --memory-limit 200
misbehave 'recurse 500000' 'AC +1 of 1' --time-limit 10
misbehave 'recurse 99999999999' 'MLE .*100 MiB of memory' --memory-limit 100 --time-limit 10
misbehave print 'OLE .*more than 1 MiB' --output-limit 1
misbehave stderr 'AC +1 of 1' --time-limit 10
misbehave exit 'RE .*status 3'
misbehave 'panic 7' 'RE .*no move from 7'
misbehave abort 'RE .*aborted'
misbehave segfault 'RE .*access violation'
judge 'a stack overflow, raised' 'RE .*stack overflow' "$programs overflow"
misbehave 'leave held' 'AC +1 of 1'
report_survivors 'a child that was left behind'

one_case 'await hold held' ok
for signal in INT KILL; do
    rm -f held
    # Without job control, a command in the background would ignore SIGINT.
    set -m
    wine grundy.exe test --cases cases --command misbehave.exe --time-limit 500 &>/dev/null &
    set +m
    wait_for test -s held
    report "a child runs before SIG$signal" "$(no_solution_runs || echo yes)" yes
    kill -s $signal $!
    wait $! 2>/dev/null || true
    report_survivors "the tool gets SIG$signal"
done

one_case '100 99' 199
judge 'CRLF, compared exactly' 'AC +1 of 1' "$programs add" --compare exact
judge 'CRLF in a named file' 'AC +1 of 1' "$programs add-in-files" --compare exact \
    --input-file sum.in --output-file sum.out
judge 'a checker accepts' 'AC +1 of 1' "$programs add" --checker "$programs check"
judge 'a checker refuses' 'WA +0 of 1' "$programs add-badly" --checker "$programs check"
one_case 777 ''
judge 'an interactor accepts' 'AC +1 of 1' "$programs halve" --interactor "$programs interact"
judge 'an interactor refuses' 'WA +0 of 1' "$programs count" --interactor "$programs interact"
judge 'both sides wait' 'TLE .*forget to flush' "$programs keep-silent" \
    --interactor "$programs interact" --time-limit 0.5

against=(--generator "$programs generate" --brute "$programs add")
expect 'stress finds nothing' 'no failure in 20 runs' stress --command "$programs add" "${against[@]}" --runs 20
expect 'stress finds the fault' 'WA +seed [0-9]+' \
    stress --command "$programs add-badly" "${against[@]}"

expect 'game values' 'lost: 0 4 8' game values subtract:1,2,3 --up-to 11
expect 'game period' 'period 12' game period octal:0.77

expect init 'Made a workspace' init "$desk\\练习"
cd 练习
one_case '100 99' 199
expect import 'added sum' import "$desk\\cases" --name sum
expect 'the imported problem' 'AC +1 of 1' test sum --command "$programs add"
mkdir -p ../adding/data/{sample,secret}
echo 'name: Sum' >../adding/problem.yaml
cp ../cases/1.* ../adding/data/sample
cp ../cases/1.* ../adding/data/secret
expect 'a Kattis package' 'added adding.*2 cases' import "$desk\\adding"
expect 'its samples' 'AC +1 of 1' test adding --samples --command "$programs add"
expect 'a reserved name' 'added con-2' import "$desk\\cases" --name con
expect 'a checker in problem.toml' 'AC +1 of 1' \
    test sum --command "$programs add" --checker "$programs check" --save
expect 'the same, read again' 'WA .*the bytes differ' test sum --command "$programs add-badly"
expect list 'sum' list
# Under Wine, any program takes more memory than this problem's judge allows.
expect 'the library' 'AC +1 of 1' test wythoff --samples --command "$desk\\wythoff.exe" --memory-limit 64
report colour "$(CLICOLOR_FORCE=1 grundy test sum --command "$programs add" | cat -v)" '\^\[\[[0-9;]*32m'

echo 'print(42)' >answer.py
wine ../programs.exe paste >../pasted &
PYTHON="$desk\\programs.exe" expect 'bundle --copy' 'copied: ' bundle answer.py --copy
wait $!
report 'the clipboard' "$(cat ../pasted)" 'print\(42\)'

set -m
wine ../grundy.exe test sum --command "$programs add" --watch &>../watched &
set +m
wait_for grep -q watching ../watched
echo 5 >testdata/sum/1.ans
wait_for grep -q 'WA' ../watched
kill $!
report 'watch judges again' "$(cat ../watched)" 'WA +0 of 1'

((failures == 0))
