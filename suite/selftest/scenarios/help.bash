# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# The man page and the shell's completion keep up with the program.

test_the_man_page_has_the_commands_and_options_of_the_help() {
    local command
    clcheck --help | sed -n 's/^  \([a-z]*\) .*/\1/p' >commands
    while read -r command; do
        clcheck ${command:+"$command"} --help | sed -n 's/^  \(--[a-z-]*\) \([^ ]*\).*/\1 \2/p'
    done <commands >options
    grep -q remote options
    sed 's/ $//' commands options | sort -u >in_help
    # The line after each .TP is a command or an option, with escapes for its fonts and hyphens.
    sed -n '/^.SH COMMANDS/,/^.SH EXIT/{/^.TP/{n;s/^.B //;s/\\f.//g;s/\\//g;p}}' "$SOURCE/docs/clcheck.1" | sort >in_man_page
    exits 0 diff in_man_page in_help
}

# completions WORD...: prints those of the last word, as an interactive shell would find them.
completions() {
    # shellcheck source=/dev/null
    . "$SOURCE/scripts/completion.bash"
    COMP_WORDS=(clcheck "$@") COMP_CWORD=$#
    _clcheck clcheck "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_the_shell_completes_commands_options_and_tests() {
    make_program completions
    export SOURCE
    same "$(./completions ex)" export
    same "$(./completions run --prof)" --profile
    same "$(./completions run --via spirv-)" spirv-opt
    same "$(./completions run dec)" decode/
    same "$(./completions run --quiet decode/le)" decode/legacy
    same "$(./completions run --out dec)" ''
}

test_an_option_is_described_for_its_command() {
    has "$(clcheck capture --help | grep -e '^  --out')" 'the capture'
    has "$(clcheck run --help | grep -e '^  --out')" 'results'
}
