#!/usr/bin/env bash
# Usage: follow_page.sh PAGE PROGRAMS REPLAYCLI [TUTORIAL], all absolute paths.
#
# Follows a page of the manual in a scratch folder. For a tutorial, that is a copy of the folder TUTORIAL whose build/
# is PROGRAMS. For any other page it looks like a checkout, with samples/ and with PROGRAMS as build/bin/.
#
# A `console` block's commands must print what it shows, where "..." stands for any text. A block marked `file=PATH` is
# written there. An `sh` block needs an installed package or a display, and is not run. In a tutorial, any other block
# must be an excerpt of one of its files, apart from indentation.
set -euo pipefail
page=$1 programs=$2 tool=$3 tutorial=${4:-}
samples=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../samples")

scratch=$(mktemp -d)
clean_up() {
    jobs -pr | xargs -r kill || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
mkdir "$scratch/work"
cd "$scratch/work"
if [[ $tutorial ]]; then
    cp -r "$tutorial/." .
    rm -rf build
    ln -s "$programs" build
else
    cp -r "$samples" samples
    mkdir build
    ln -s "$programs" build/bin
fi
PATH=$(dirname "$tool"):$PATH
excerpts=0 commands=0 status=0

fail() {
    printf '%s: %s\n' "$page" "$1" >&2
    exit 1
}

unindent() { sed 's/^ *//'; }

check_excerpt() {
    local text file
    text=$(unindent <<<"$1")
    excerpts=$((excerpts + 1))
    for file in "$tutorial"/* "$tutorial"/cases/*; do
        if [[ -f $file && $(unindent <"$file") == *"$text"* ]]; then return; fi
    done
    fail "no file in $tutorial has this block:"$'\n'"$1"
}

# matches PRINTED SHOWN
matches() {
    local pattern
    pattern=$(sed 's/[][\\*?()|]/\\&/g; s/\.\.\./*/g' <<<"$2")
    # shellcheck disable=SC2053  # the right side is meant as a pattern
    [[ $1 == $pattern ]]
}

# Commands run in this shell, as a reader's do in theirs, so a page can use variables, `$?` and background jobs.
check_command() {
    local command=$1 shown=${2%$'\n'} printed
    commands=$((commands + 1))
    set +e +o pipefail
    eval "(exit $status); $command" </dev/null >"$scratch/printed"
    status=$?
    set -e -o pipefail
    printed=$(<"$scratch/printed")
    ((status < 2)) || fail "exit status $status from: $command"
    matches "$printed" "$shown" || fail "$command"$'\nprinted:\n'"$printed"$'\nbut the page shows:\n'"$shown"
}

check_console() {
    local line command="" shown=""
    while IFS= read -r line; do
        if [[ $line == '$ '* ]]; then
            if [[ $command ]]; then check_command "$command" "$shown"; fi
            command=${line#'$ '} shown=""
        else
            shown+=$line$'\n'
        fi
    done <<<"$1"
    check_command "$command" "$shown"
}

fence="" block=""
while IFS= read -r line; do
    if [[ -z $fence ]]; then
        if [[ $line == '```'* ]]; then fence=$line block=""; fi
    elif [[ $line != '```' ]]; then
        block+=$line$'\n'
    else
        case $fence in
            '```sh') ;;
            '```console') check_console "${block%$'\n'}" ;;
            *' file='*) printf '%s' "$block" >"${fence#* file=}" ;;
            *) if [[ $tutorial ]]; then check_excerpt "$block"; fi ;;
        esac
        fence=""
    fi
done <"$page"

[[ -z $fence ]] || fail "a block is not closed"
((commands > 0)) || fail "found no commands"
[[ -z $tutorial ]] || ((excerpts > 0)) || fail "found no code"
echo "$excerpts excerpts and $commands commands are as the page shows."
