// A line has no breakpoint location at an instruction that also runs when the
// line does not. The other lines keep theirs.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
// RUN: %same-code -O2 -g --target=armv7-linux-gnueabihf -mthumb %s
//
// DEFINE: %{flags} =
// DEFINE: %{rows} = -O2 -g %{flags} -c %s -o %t.o && \
// DEFINE:   llvm-dwarfdump --debug-line %t.o
// DEFINE: %{check} = %clang %{rows} | FileCheck %s --check-prefix=STOCK && \
// DEFINE:   %salvor cc %{rows} | FileCheck %s --check-prefix=NO-STOP && \
// DEFINE:   %salvor cc %{rows} | FileCheck %s --check-prefix=POSITION
// RUN: %{check}
// REDEFINE: %{flags} = -fno-integrated-as -gdwarf-4
// RUN: %{check}
// REDEFINE: %{flags} = -gno-key-instructions
// RUN: %{check}
#include "../Inputs/observe.h"

NOINLINE long skip_spaces(const char *text, long index) {
  long state[2] = {0, 0};
  state[0] = 1;
  do {
    if (*text != ' ')
      break;
    // STOCK: 0x{{[0-9a-f]+ +}}[[@LINE+3]] 14 {{.*}} is_stmt
    // NO-STOP-NOT: 0x{{[0-9a-f]+ +}}[[@LINE+2]] 14 {{.*}} is_stmt
    // POSITION: 0x{{[0-9a-f]+ +}}[[@LINE+1]] 14 {{.*}}
    state[0] = 2;
    text++;
  } while (*text);
  return state[index];
}

// The first test of the loop is folded, so the body precedes the other one.
NOINLINE void run_rotated(void) {
  for (long index = 0; index < 1000; index++)
    consume(index); // MARK: rotated
}

// The return postdominates its guard, which the loop evaluates again.
NOINLINE long run_until_zero(long count) {
  for (;;) {
    long remaining = opaque(count);
    if (remaining == 0)
      return opaque(count + 5) + 1; // MARK: exit
    count--;
  }
}

// A conditional tail call leaves the function before the guarded line.
NOINLINE void run_guarded(long count) {
  if (count < 3)
    return observe();
  consume(opaque(count)); // MARK: guarded
}

int main(void) {
  consume(skip_spaces((const char *)opaque((long)"abc"), opaque(0)));
  run_rotated();
  consume(run_until_zero(opaque(2)));
  run_guarded(opaque(4));
  return 0;
}

// STOP: @rotated 2
// EXPECT: $line is @rotated
// STOP: @exit
// EXPECT: $line is @exit
// STOP: @guarded
// EXPECT: $line is @guarded
