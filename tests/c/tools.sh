#!/usr/bin/env bash
# tools.sh PROGRAMS CASE: the tools on games with globals.
# shellcheck source=tests/machines/checks.sh
source "${BASH_SOURCE[0]%/*}/../machines/checks.sh"
export PATH=$1:$PATH
comets=(--exec 'comets serve 5')

case $2 in
    globals)
        expect 0 recorded globals-tool record leftover --ticks 900 --keyframes 10 -o a.replay
        expect 0 'ok, 900 ticks' globals-tool verify a.replay --segments --jobs 4
        expect 0 'No difference' globals-tool bisect a.replay a.replay
        expect 0 'from tick 200' globals-tool trim a.replay --from 200 -o b.replay
        expect 0 'ok, 700 ticks' globals-tool verify b.replay
        expect 0 total globals-tool dump a.replay --tick 500
        expect 0 recorded globals-tool record reset --ticks 60 -o c.replay
        expect 1 'neighbours' globals-tool audit c.replay
        expect 0 '"findings":\[\]' globals-tool audit c.replay --json --check twin --check reuse --check restore
        ;;
    unlike)
        expect 0 recorded globals-tool record unlike --ticks 20 -o a.replay
        expect 1 'state.total' globals-tool bisect a.replay --against 'env DRIFT=1 globals-tool serve unlike'
        ! grep -E 'is gone|is new' said || fail "items that are not alike were taken for a change of the fields"
        NO_TOTAL=1 expect 0 recorded globals-tool record unlike --ticks 20 -o b.replay
        expect 0 'ok, 20 ticks' globals-tool verify b.replay
        ;;
    checksum)
        export CHECKSUM=1
        recording=(globals-tool record unlike --ticks 40 --keyframes 1 -o)
        NO_TOTAL=1 expect 0 recorded "${recording[@]}" old.replay
        expect 0 '"total": ?35' globals-tool dump old.replay --tick 35
        expect 0 recorded "${recording[@]}" a.replay
        DRIFT=1 expect 0 recorded "${recording[@]}" b.replay
        expect 0 'ok, 40 ticks' globals-tool verify a.replay
        expect 1 'checksum agrees' globals-tool verify b.replay
        expect 1 state.total globals-tool bisect b.replay
        expect 1 state.total globals-tool bisect a.replay b.replay
        expect 0 'No difference' globals-tool bisect old.replay a.replay
        ;;
    from)
        expect 0 recorded replaycli record "${comets[@]}" --seed 9 --players 3 --name Ada --marker 150=here --ticks 200 -o a.replay
        expect 0 kept replaycli trim a.replay "${comets[@]}" --from 100 -o b.replay
        expect 0 'recorded 100 ticks' replaycli record --from b.replay "${comets[@]}" --states -o c.replay
        expect 0 'No difference from tick 100 to tick 200' replaycli bisect b.replay c.replay
        expect 0 here replaycli info c.replay
        expect 2 'leave out --seed' replaycli record --from a.replay "${comets[@]}" --seed 1 -o d.replay
        expect 2 'is an input' replaycli record --from a.replay "${comets[@]}" -o a.replay
        ;;
    pictures)
        comets record a.replay
        unset DISPLAY
        expect 0 'pixels that differ: 0$' replaycli render a.replay --tick 599 -o a.png "${comets[@]}" --against 'comets serve 5'
        expect 1 'pixels that differ: [1-9]' replaycli render a.replay --to 599 --size 128x64 -o a.mp4 "${comets[@]}" --against 'tidied serve 5'
        expect 2 'no scene and no picture' replaycli render a.replay -o a.png --exec 'comets serve 4'
        ;;
    *)
        echo "there is no case '$2'" >&2
        exit 2
        ;;
esac
