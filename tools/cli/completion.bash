# shellcheck shell=bash
# Completes tracefold's commands, options and choices from its own --help, so it is never stale.
_tracefold() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$1" --help | sed -n '/^Subcommands/,$s/^  \([a-z]*\) .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help | grep -oE -- '--[a-z-]+')
  elif [[ $before =~ ^--[a-z-]+$ ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help | sed -n "s/^  ${before} [^{ ]*{\(.*\)}.*/\1/p" | tr , ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _tracefold tracefold
