# shellcheck shell=bash
# Part of ./dev: runs the README's two commands in a Debian root that has nothing else installed.

bare_root=build-bare/root

command_bare() {
    [[ $(id -u) == 0 ]] || die "'bare' needs root, for debootstrap and chroot"
    need_packages bare
    rm -rf --one-file-system "$bare_root"
    mkdir -p "$bare_root/lockstep"
    say "making a minimal Debian ${1:-bookworm} in $bare_root"
    debootstrap --variant=minbase "${1:-bookworm}" "$bare_root" ${2:+"$2"} >/dev/null
    git ls-files -z --cached --others --exclude-standard | tar -c --null --files-from=- --ignore-failed-read |
        tar -x -C "$bare_root/lockstep"

    # The mounts and the processes end with their namespaces. No variable of this shell gets in.
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --kill-child --mount-proc="$bare_root/proc" \
        chroot "$bare_root" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin LOCKSTEP_JOBS="${LOCKSTEP_JOBS:-}" \
        bash -c 'mount -t devpts -o ptmxmode=666 devpts /dev/pts && cd /lockstep && ./dev demo && ./dev test && echo "passed in ${SECONDS}s"'
}
