// After inlining and unrolling the array seems to have escaped before the call,
// but its initializer is gone.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
// RUN: %salvor cc -O3 -g %s %observe -o %t
// RUN: %check-gdb %s %t
void observe(void);
int *last;
volatile int wanted = 1;

static void step(void) {
  int table[6] = {1, 2, 3, 4, 5, 6};
  if (wanted) {
    observe();
    last = table;
  }
}

int main(void) {
  for (int i = 0; i < 3; i++)
    step();
}

// STOP: call 3
// EXPECT: table[5] is 6 or unavailable
