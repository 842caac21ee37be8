# Defines a function for each option that names an output file. Each takes the
# path, and writes the same contents whenever it runs.
tests=$(dirname "${BASH_SOURCE[0]}")/../..
salvor cc -O2 -g "$tests/../examples/crash/crash.c" -o program

write_debug_file() { salvor reattach program program -o "$1"; }
write_check_report() {
  salvor check "$tests/Check/LLVM22/salvage-sign.ll" --format=sarif -o "$1" || test $? = 1
}
write_audit_page() {
  salvor audit --report "$tests/Audit/Inputs/version-1.json" --html "$1" > table
}
writers=(write_debug_file write_check_report write_audit_page)
