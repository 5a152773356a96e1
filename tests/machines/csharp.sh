#!/usr/bin/env bash
# csharp.sh PROGRAMS ASSEMBLIES: the C# package's tests, and its sample with the tool.
# shellcheck source=tests/machines/checks.sh
source "${BASH_SOURCE[0]%/*}/checks.sh"
tool=$1/replaycli
export LD_LIBRARY_PATH=$1/../lib
hive=(dotnet "$2/Hive.dll")
served="${hive[*]@Q} serve"

dotnet "$2/Tests.dll"

"${hive[@]}" record hive.replay
expect 0 'ok, 300 ticks' "$tool" verify hive.replay --exec "$served"
expect 1 'state\.bees\[[0-9]+\]\.Place\.[XY] ' "$tool" bisect hive.replay --exec "$served" --against "$served tidied"
grep -q 'in system .bees. (Hive.cs:' said || fail "bisect did not name the system: $(<said)"
echo "ok: the sample records, verifies, and is bisected to a field"

timeout 300 "$tool" host --exec "$served" --headless --port 0 --players 2 --ticks 150 --speed 2 -o host.replay >host.log &
await grep -qs '127.0.0.1:[0-9]' host.log
address=$(grep -o -m1 '127.0.0.1:[0-9]*' host.log)
timeout 300 "$tool" join "$address" --exec "$served" --headless -o other.replay >/dev/null 2>&1 &
expect 0 '150 ticks, 0 desyncs' "${hive[@]}" join "$address"
{ wait -n && wait -n; } || fail "the host or the other client failed"
echo "ok: it plays against the tool's host"
