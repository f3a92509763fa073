# For scripts that test against servers of their own, on the loopback address. They run in the build
# directory. `work` is a scratch directory, and all `servers` end with the script.
# shellcheck shell=bash
work=$(mktemp -d)
servers=()
trap 'kill "${servers[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT
export PATH=$PWD:$PATH

free_port() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

wait_for() {
    for _ in $(seq 100); do "$@" &>/dev/null && return; sleep 0.2; done
    echo "${0##*/}: gave up waiting for: $*" >&2
    cat "$work"/*.log >&2
    exit 1
}

# `ssh -F "$work/ssh_config" ANY-NAME` then logs in.
start_sshd() {
    local port
    port=$(free_port)
    ssh-keygen -q -t ed25519 -N '' -f "$work/host_key"
    ssh-keygen -q -t ed25519 -N '' -f "$work/key"
    mkdir -p /run/sshd "$work/home"
    # The forced command gives the remote side this build, and a home of its own.
    # shellcheck disable=SC2016
    printf '#!/bin/sh\ncd %q; export PATH=%q; exec sh -c "$SSH_ORIGINAL_COMMAND"\n' "$work/home" "$PATH" >"$work/enter"
    chmod +x "$work/enter"
    /usr/sbin/sshd -D -e -f /dev/null -h "$work/host_key" -o "ListenAddress=127.0.0.1:$port" \
        -o "AuthorizedKeysFile=$work/key.pub" -o StrictModes=no -o PidFile=none -o UsePAM=yes \
        -o PasswordAuthentication=no -o KbdInteractiveAuthentication=no \
        -o "ForceCommand=$work/enter" 2>"$work/sshd.log" &
    servers+=($!)
    printf 'Host *\n HostName 127.0.0.1\n Port %s\n IdentityFile %s\n UserKnownHostsFile %s\n StrictHostKeyChecking accept-new\n BatchMode yes\n' \
        "$port" "$work/key" "$work/known_hosts" >"$work/ssh_config"
    wait_for ssh -F "$work/ssh_config" one true
}
