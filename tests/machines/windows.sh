#!/usr/bin/env bash
# windows.sh LINUX_PROGRAMS WINDOWS_PROGRAMS: the tool under Wine, alone and with that of Linux.
tests=$(realpath "${BASH_SOURCE[0]%/*}/..")
# shellcheck source=tests/machines/checks.sh
source "$tests/machines/checks.sh"
linux=$1/replaycli
windows=(wine "$2/replaycli.exe")
cp "$2/desyncs-sim.exe" "$tests"/replays/*.replay .

expect 0 '5 of 5 passed' "${windows[@]}" test .
echo "ok: the golden replays pass on Windows"

expect 0 'recorded 300 ticks' "${windows[@]}" record outpost --level arena --seed 7 --players 2 --ticks 300 -o 'матч 1.replay'
expect 0 'ok, 300 ticks' "${windows[@]}" verify 'матч 1.replay'
expect 0 'Windows x86_64, id [0-9a-f]{12}' "$linux" info 'матч 1.replay'
expect 0 'ok, 300 ticks' "$linux" verify 'матч 1.replay'
echo "ok: a replay from Windows verifies there and on Linux"

expect 0 kept "${windows[@]}" trim 'матч 1.replay' --to 200 -o 'матч 1.replay' --force
[[ -z $(find . -name '*.tmp*') ]] || fail "replacing a file that is open has left $(find . -name '*.tmp*')"
echo "ok: a file is replaced while it is read"

x86_64-w64-mingw32-gcc-posix -std=c99 "$tests"/../samples/tutorials/existing_game/*.c -I"$tests/../bindings/c/include" "$2/lockstep.dll" -o comets.exe
cp "$2/lockstep.dll" .

wine comets.exe record comets.replay
expect 0 'ok, 600 ticks' "${windows[@]}" verify comets.replay --exec 'comets serve 5'
expect 0 'rocks' "$linux" dump comets.replay --tick 300 --exec 'wine comets.exe serve 5'
! x86_64-w64-mingw32-objdump -p lockstep.dll | grep -E '^\s+\[ *[0-9]+\] [A-Za-z_]' | grep -v ' lockstep_' || fail "the DLL exports more than the C API"
echo "ok: a game in C records and is served through the DLL"

# The planted fault is in the second build, which is Linux's.
found='First difference at tick 120 .*in system .mission.'
expect 0 recorded "$linux" record --exec "${1@Q}/desyncs-sim-alt" --level cross-extra-draw --ticks 200 -o drawn.replay
expect 1 "$found" "$linux" bisect drawn.replay --exec "${1@Q}/desyncs-sim-alt" --against 'wine desyncs-sim.exe'
expect 1 'First difference at tick 120' "${windows[@]}" bisect drawn.replay --exec ./desyncs-sim
expect 0 'No difference' "$linux" bisect 'матч 1.replay' --against "wine ${2@Q}/replaycli.exe serve outpost"
echo "ok: each tool bisects against the other system's build"

expect 1 'breakpoint' "${windows[@]}" verify drawn.replay --exec ./desyncs-sim --break-at 5
! grep 'starting debugger' said || fail "a served game waited for Wine's debugger"
echo "ok: a game that traps ends, and waits for no dialog"

# play_match HOST... -- CLIENT...
play_match() {
    local host=() address
    while [[ $1 != -- ]]; do host+=("$1") && shift; done
    shift
    rm -f host.log
    timeout 300 "${host[@]}" host outpost --level arena --headless --port 0 --players 2 --ticks 150 --speed 3 -o host.replay >host.log &
    await grep -qs '127.0.0.1:[0-9]' host.log
    address=$(grep -o -m1 '127.0.0.1:[0-9]*' host.log)
    timeout 300 "$linux" join "$address" --headless -o other.replay >/dev/null 2>&1 &
    expect 0 'recorded 150 ticks' "$@" join "$address" --headless -o client.replay
    { wait -n && wait -n; } || fail "the host or the other client failed"
    expect 0 'No difference from tick 0 to tick 150' "$linux" bisect other.replay client.replay
}
play_match "$linux" -- "${windows[@]}"
play_match "${windows[@]}" -- "${windows[@]}"
echo "ok: clients on both systems play one match, with a host on either"

# Wine makes Ctrl-C of this signal. A job has its own process group, and so does not ignore it.
set -m
"${windows[@]}" record minimal --ticks 100000000 -o long.replay >stopped 2>&1 </dev/null &
recorder=$!
set +m
await test -s long.replay
kill -INT "$recorder"
wait "$recorder" || true
grep -q 'interrupted' stopped || fail "after Ctrl-C the tool said: $(<stopped)"
echo "ok: Ctrl-C stops a recording in order"
