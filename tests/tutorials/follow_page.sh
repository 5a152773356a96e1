#!/usr/bin/env bash
# Usage: follow_page.sh PAGE FOLDER PROGRAMS REPLAYCLI, all absolute paths.
#
# Follows a tutorial in a copy of FOLDER whose build/ is PROGRAMS. A `console` block's commands must print what it
# shows, up to any line of "...". An `sh` block needs an installed package or a display, and is not run. Any other
# block must be an excerpt of a file in FOLDER, apart from indentation.
set -euo pipefail
page=$1 folder=$2 programs=$3 tool=$4

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$folder/." "$work"
cd "$work"
rm -rf build
ln -s "$programs" build
PATH=$(dirname "$tool"):$PATH
excerpts=0 commands=0

fail() {
    printf '%s: %s\n' "$page" "$1" >&2
    exit 1
}

unindent() { sed 's/^ *//'; }

check_excerpt() {
    local text file
    text=$(unindent <<<"$1")
    excerpts=$((excerpts + 1))
    for file in "$folder"/* "$folder"/cases/*; do
        if [[ -f $file && $(unindent <"$file") == *"$text"* ]]; then return; fi
    done
    fail "no file in $folder has this block:"$'\n'"$1"
}

check_command() {
    local command=$1 shown=${2%$'\n'} printed status=0
    commands=$((commands + 1))
    printed=$(bash -c "$command" </dev/null) || status=$?
    ((status < 2)) || fail "exit status $status from: $command"
    if [[ $shown == *$'\n...' && $printed == "${shown%...}"* ]]; then return; fi
    [[ $printed == "$shown" ]] || fail "$command"$'\nprinted:\n'"$printed"$'\nbut the page shows:\n'"$shown"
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
            *) check_excerpt "$block" ;;
        esac
        fence=""
    fi
done <"$page"

[[ -z $fence ]] || fail "a block is not closed"
((excerpts > 0 && commands > 0)) || fail "found no code or no commands"
echo "$excerpts excerpts and $commands commands are as the page shows."
