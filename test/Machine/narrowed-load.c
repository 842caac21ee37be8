// Code generation loads only the byte that is used, and leaves the records.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
void observe(void);
void consume(long);

unsigned cell = -9, flags;
unsigned char low;

__attribute__((noinline)) void masked(unsigned *p) {
  unsigned whole = *p;
  observe();
  low = whole;
  consume((whole & 255) == flags);
}

int main(void) { masked(&cell); }

// STOP: call 1
// EXPECT: whole is 4294967287 or unavailable
