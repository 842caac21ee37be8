# Bash completion for salvor. Commands and options come from its help texts.
# Where nothing matches, bash completes file names.
_salvor() {
  local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices=
  local -a commands
  mapfile -t commands < <("$1" --help | sed -En 's/^(usage:)? +salvor ([-a-z+]+).*/\2/p')
  if ((COMP_CWORD == 1)); then
    choices=${commands[*]}
  elif [[ $word != -* || " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
    choices=
  elif [[ $command == cc || $command == c++ ]]; then
    choices="-fkeep-variables -fno-keep-variables
      $("$1" cc --autocomplete="$word" | cut -f 1)"
  elif [[ " ${commands[*]} " == *" $command "* ]]; then
    choices=$("$1" "$command" --help | grep -Eo '^ +-[-a-zA-Z]+')
  fi
  COMPREPLY=()
  local choice
  while read -r choice; do
    [[ $choice && $choice == "$word"* ]] && COMPREPLY+=("$choice")
  done < <(tr -s ' ' '\n' <<<"$choices")
  return 0
}
complete -o default -F _salvor salvor
