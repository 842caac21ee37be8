#!/bin/bash
# Names the functions of selection.cpp whose code differs between two objects.
set -eu
names=()
for name in parse print lex kernel; do
  code() { llvm-objdump -d --disassemble-symbols="$name" "$1" | tail -n +4; }
  [ -n "$(code "$2")" ]
  [ "$(code "$1")" = "$(code "$2")" ] || names+=("$name")
done
echo "changed: ${names[*]:-none}."
