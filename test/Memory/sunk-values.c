// The value of a variable that has left memory is computed after the loop that
// assigns it.
//
// RUN: %salvor cc -Og -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor cc -Og -g -fkeep-variables %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -Og -g %s
void observe(void);
void consume(long);
long opaque(long);

__attribute__((noinline)) void run(int first, unsigned char bits) {
  long level = first >> 8;
  for (short i = 1; i <= 32; i += 2) {
    long *p = &level;
    *p = bits & 7;
    observe();
  }
  consume(level);
}

int main(void) { run(opaque(32767), opaque(8)); }

// STOP: call 2
// EXPECT: level is 0 or unavailable
