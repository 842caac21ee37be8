// Every kind of stop, frame and expectation works under both debuggers.
// RUN: %clang -O0 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t

void observe(void);

__attribute__((always_inline)) static inline void inlined(void) {
  observe(); // MARK: inlined
}

static void step(int index) {
  observe(); // MARK: observe
}

int main(void) {
  int sum = 0;
  for (int i = 0; i < 3; i++) {
    sum += i + 10; // MARK: add
    step(i);       // MARK: step
  }
  inlined();
  return 0;
}

// STOP: call 2
// EXPECT: index is 1
// EXPECT: index * 2 + 5 is 7
// EXPECT: index is 1 or unavailable
// EXPECT: $function is step
// EXPECT: $line is @observe
// EXPECT: *(unsigned char *)$pc is 0xe8
// EXPECT: up 1: sum is 21
// EXPECT: up 1: $line is @step

// STOP: inside 3
// EXPECT: $function is observe
// EXPECT: (long)$rdi is 0x5a5a5a5a5a5a5a5a
// EXPECT: (long)$r11 is 0x5a5a5a5a5a5a5a5a
// EXPECT-GDB: $xmm15.v2_int64 is {0x5a5a5a5a5a5a5a5a, 0x5a5a5a5a5a5a5a5a}
// EXPECT: up 1: index is 2
// EXPECT: up 2: $function is main

// Stops need not be in the order in which they happen.
// STOP: @add
// EXPECT: sum is 0
// STOP: @add 3
// EXPECT: sum is 21

// The call is the first instruction of the inlined function.
// STOP: call 4
// EXPECT: $function is inlined
// EXPECT: $line is @inlined
// EXPECT: up 1: sum is 33
