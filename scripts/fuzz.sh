# shellcheck shell=bash disable=SC2154  # jobs is set by ./dev
# Part of ./dev: long runs of the parsers' fuzz targets. See docs/reference/hardening.md.

fuzz_dir=build-sanitize/fuzzing
parser_fuzzer=build-sanitize/bin/parser-fuzzer

# fuzz_target SECONDS TARGET: prints its row of the table. Its corpus is kept, so a later run goes on from there.
fuzz_target() {
    local log=$fuzz_dir/$2.log result=ok status=0
    mkdir -p "$fuzz_dir/$2"
    UBSAN_OPTIONS=print_stacktrace=1 "$parser_fuzzer" --target="$2" -max_total_time="$1" \
        -artifact_prefix="$fuzz_dir/$2-" "$fuzz_dir/$2" >"$log" 2>&1 || status=1 result="FAILED; see $log"
    sed -n 's/^#\([0-9]*\).* cov: \([0-9]*\) .*/\1 \2/p' "$log" | tail -n 1 |
        { read -r inputs edges; printf '%-10s %10s %8s  %s\n' "$2" "$inputs" "$edges" "$result"; }
    return $status
}

command_fuzz() {
    local seconds=${1:-300} targets=("${@:2}")
    [[ $seconds =~ ^[1-9][0-9]*$ ]] || die "'fuzz' takes a number of seconds first, not '$seconds'"
    need_packages build test sanitize
    configure sanitize
    compile sanitize --target parser-fuzzer
    ((${#targets[@]} > 0)) || mapfile -t targets < <("$parser_fuzzer" --list)
    printf '%-10s %10s %8s  %s\n' target inputs edges result
    export fuzz_dir parser_fuzzer
    export -f fuzz_target
    # shellcheck disable=SC2016
    printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$jobs" bash -c 'fuzz_target "$0" "$1"' "$seconds" || return 1
}
