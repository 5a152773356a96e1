# shellcheck shell=bash
# For scripts that try real programs: a folder to work in, and the end of whatever they leave running.
set -euo pipefail

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; wait; rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS PATTERN COMMAND...: it ends in time with that status, and prints a line that matches.
expect() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    timeout 300 "$@" >said 2>&1 </dev/null || status=$?
    if ((status != wanted)) || ! grep -qE -- "$pattern" said; then
        fail "$* should give status $wanted and '$pattern', and gave $status:"$'\n'"$(<said)"
    fi
}

# await COMMAND...: asks until it succeeds, for a minute at most.
await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 0.05
    done
}
