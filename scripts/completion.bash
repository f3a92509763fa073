# Completion of clcheck for bash. It asks the program for its commands, options and tests.
# shellcheck shell=bash

_clcheck_values() {
    local program=$1 command=$2 word=$3 previous=$4

    case $previous in
    --profile) echo smoke quick default full ;;
    --via) echo source spirv spirv-opt binary link all ;;
    --format) if [[ $command == diff ]]; then echo text markdown; else echo text tap; fi ;;
    --rules) echo 3.0 3.1 ;;
    --type) echo f{16,32,64}{,x2,x3,x4,x8,x16} ;;
    --only) echo kernels sequences ;;
    --device | --screen) echo cpu gpu ;;
    *)
        if [[ $word == -* ]]; then
            "$program" "$command" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p'
        elif [[ $command == accuracy ]]; then
            [[ $previous == --* && $previous != --exclude ]] || "$program" list accuracy | cut -d/ -f2 | uniq
        elif [[ $previous == --exclude ]] || { [[ $command =~ ^(run|list|repro|export)$ ]] &&
            ! "$program" "$command" --help | grep -q -e "^  $previous [A-Z]"; }; then
            # A name is offered up to its next slash.
            "$program" list --profile full | awk -v start="$word" 'index($0, start) == 1 {
                rest = substr($0, length(start) + 1); sub(/\/.*/, "/", rest); print start rest }' | sort -u
        fi
        ;;
    esac
}

_clcheck() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 values

    if ((COMP_CWORD == 1)); then
        values=$("$program" --help | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p')
    else
        values=$(_clcheck_values "$program" "${COMP_WORDS[1]}" "$word" "$previous" 2>/dev/null)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$values" -- "$word")
    if [[ ${COMPREPLY[0]-} == */ ]]; then
        compopt -o nospace 2>/dev/null
    fi
}

complete -o default -F _clcheck clcheck
