#!/usr/bin/env bash
# ssh.sh PROGRAMS: the manual's ssh and parallel examples, against an sshd of this script's own on loopback.
root=$(realpath "${BASH_SOURCE[0]%/*}/../..")
# shellcheck source=tests/machines/checks.sh
source "$root/tests/machines/checks.sh"
programs=$1
mkdir -p client dying tests/replays

# The machine `dying` has the tool too, and kills it once it has reported its first replay.
cat >dying/replaycli <<SCRIPT
#!/bin/bash
exec 3< <(exec ${programs@Q}/replaycli "\$@")
tool=\$!
read -r first <&3
kill -KILL \$tool
echo "killed after \$first"
kill -KILL \$\$
SCRIPT

ssh-keygen -q -t ed25519 -N '' -f host_key
ssh-keygen -q -t ed25519 -N '' -f key
echo "machine $(<host_key.pub)" >known_hosts
if [[ $(id -u) == 0 ]]; then mkdir -p /run/sshd; fi

# add_machine NAME PATH
add_machine() {
    local port
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    timeout 600 /usr/sbin/sshd -D -f /dev/null -E "$work/$1.log" -h "$work/host_key" -o "ListenAddress=127.0.0.1:$port" \
        -o "AuthorizedKeysFile=$work/key.pub" -o AuthenticationMethods=publickey -o StrictModes=no -o PidFile=none \
        -o "SetEnv=PATH=$2:/usr/bin:/bin" &
    await grep -qs 'Server listening' "$1.log"
    printf 'Host %s\nHostName 127.0.0.1\nPort %s\n' "$1" "$port" >>ssh_config
}
printf '%s\n' BatchMode=yes HostKeyAlias=machine "UserKnownHostsFile=$work/known_hosts" "IdentityFile=$work/key" \
    IdentitiesOnly=yes >ssh_config
for name in buildbox one two; do add_machine "$name" "$programs"; done
add_machine dying "$work/dying"
printf '#!/bin/sh\nexec /usr/bin/ssh -F %s "$@"\n' "$work/ssh_config" >client/ssh
chmod +x client/ssh dying/replaycli
export PATH=$work/client:$programs:$PATH HOME=$work/client

# Prints the one line of a page that has the text.
example() { grep -F -- "$2" "$root/docs/reference/$1"; }

expect 0 recorded replaycli record outpost --ticks 300 -o match.replay
expect 0 'ok, 300 ticks' bash -c "$(example replaycli.md "'ssh buildbox")"
expect 0 recorded replaycli record --exec faulty-sim --ticks 1000 -o faulty.replay
expect 1 'FAILED at tick 700' replaycli verify faulty.replay --exec 'ssh buildbox faulty-sim kill'
echo "ok: a game is verified through ssh, and one that is killed there fails at its tick"

for seed in {1..12}; do expect 0 recorded replaycli record outpost --level arena --seed "$seed" --ticks 3000 -o "tests/replays/$seed.replay"; done
command=$(example test-runner.md 'parallel --sshlogin')
tests_reported() { cat results-*.xml | grep -c '<testcase'; }
expect 0 '3 passed' bash -c "$command"
(($(tests_reported) == 12)) || fail "the workers reported $(tests_reported) of 12 replays"
echo "ok: two machines share the tests"

rm results-*.xml
expect 0 'passed' bash -c "${command/one,two/one,dying}"
(($(tests_reported) == 12)) || fail "with a worker killed, $(tests_reported) of 12 replays were reported"
grep -q 'Accepted publickey' dying.log || fail "no part went to the machine that kills its worker"
rm results-*.xml
expect 4 'killed after' bash -c "${command/one,two/dying}"
! ls results-*.xml 2>/dev/null || fail "a worker that was killed left a report"
echo "ok: the part of a killed worker runs again elsewhere, and fails if it cannot"
