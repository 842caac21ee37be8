// `this` and references lead to objects that have no address.
//
// RUN: %salvor c++ -O1 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor c++ -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: %same-code -O2 -g %s
extern "C" {
void observe();
void consume(long);
long opaque(long);
}

struct Total {
  long sum, step;
  void add() {
    sum += step;
    observe();
  }
};

static void bump(long &counter, long by) {
  counter = by;
  observe();
}

__attribute__((noinline)) long method(long a, long b) {
  Total total{a, b};
  total.add();
  bump(total.step, b + 1);
  consume(total.step);
  return total.sum;
}

// The value is known only from the caller, two frames above the reference.
__attribute__((noinline)) void entryValue(long n) {
  long counter = 0;
  consume(n);
  bump(counter, n + 2);
  consume(0);
}

int main() {
  consume(method(opaque(10), opaque(3)));
  entryValue(40);
}

// STOP: inside 1
// EXPECT: up 1: *this is {13, 3}
// STOP: call 2
// EXPECT: counter is 4
// STOP: inside 3
// EXPECT: up 1: counter is 42
