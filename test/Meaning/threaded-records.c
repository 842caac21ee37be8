// SimplifyCFG copies the records of a block that it threads, and leaves them
// naming the phi of the original.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
// RUN: %salvor cc -O2 -g -fkeep-variables %s %observe -o %t
// RUN: %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

__attribute__((noinline)) void run(long n) {
  int status = 0;
  if (n < 0) {
    consume(n);
    status = 22;
  }
  consume(status);
  if (n < 0) {
    observe();
    consume(-1);
    return;
  }
  observe();
  opaque(1);
}

int main(void) {
  run(opaque(-1));
  run(opaque(5));
}

// STOP: call 1
// EXPECT: status is 22
// STOP: call 2
// EXPECT: status is 0
