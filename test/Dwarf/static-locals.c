// Static locals are visible in each instance of an inlined function.
//
// DEFINE: %{flags} =
// DEFINE: %{check} = %salvor cc -O2 -g %{flags} -fuse-ld=lld %s %observe \
// DEFINE:   -o %t && \
// DEFINE:   llvm-dwarfdump --verify %t && %check-gdb %s %t && \
// DEFINE:   %check-lldb --never-wrong %s %t
// RUN: %{check}
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
// REDEFINE: %{flags} = -gdwarf-4
// RUN: %{check}
// REDEFINE: %{flags} = -gsplit-dwarf
// RUN: %{check}
// REDEFINE: %{flags} = -glldb
// RUN: %{check}
// REDEFINE: %{flags} = -flto
// RUN: %{check}
#include "../Inputs/observe.h"

#define ALWAYS_INLINE __attribute__((always_inline))

// A debugger that misses the static local finds this one.
__attribute__((used)) long next_ticket = -1;

ALWAYS_INLINE long take_ticket(long count) {
  static long next_ticket = 70;
  next_ticket += count;
  if (count) {
    static long call_count;
    long previous_count = opaque(call_count++);
    observe();
    consume(previous_count);
  }
  return next_ticket;
}

// This function has no out-of-line instance, and no automatic variable.
INLINE void count_event(void) {
  static long event_count = 5;
  consume(++event_count);
  observe();
}

// clang records no scope for a static local, so this one must not hide `limit`.
ALWAYS_INLINE void shadow_parameter(long limit) {
  observe();
  consume(limit);
  {
    static long limit = 40;
    consume(++limit);
  }
}

__attribute__((used)) long (*volatile take_ticket_pointer)(long) = take_ticket;
__attribute__((used)) void (*volatile shadow_parameter_pointer)(long) =
    shadow_parameter;

int main(void) {
  consume(take_ticket(opaque(2)));
  consume(take_ticket(opaque(3)));
  consume(take_ticket_pointer(4));
  count_event();
  shadow_parameter(opaque(8));
}

// STOP: inside 1
// EXPECT: up 1: next_ticket is 72
// EXPECT: up 1: call_count is 1
// EXPECT: up 2: next_ticket is -1
// STOP: inside 2
// EXPECT: up 1: next_ticket is 75
// EXPECT: up 1: call_count is 2
// STOP: inside 3
// EXPECT: up 1: next_ticket is 79
// EXPECT: up 1: call_count is 3
// STOP: inside 4
// EXPECT: up 1: event_count is 6
// STOP: inside 5
// EXPECT: up 1: limit is 8
