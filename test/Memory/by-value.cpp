// Objects that are passed or returned by value, and structured bindings.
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

struct Big {
  long v[5];
};

struct Guard {
  long level;
  Guard(long level) : level(level) {}
  ~Guard() { consume(level); }
};

struct Pair {
  long first, second;
};

__attribute__((noinline)) void send(void *p) { opaque((long)p); }

__attribute__((noinline)) void onStack(Big big) {
  big.v[1] = 50;
  observe();
  consume(big.v[0]);
}

static void inlined(Big big) {
  big.v[1] = 60;
  observe();
  consume(big.v[0]);
}

static void byHiddenReference(Guard guard) {
  guard.level += 1;
  observe();
}

__attribute__((noinline)) Big returned(long n) {
  Big result{};
  result.v[0] = n;
  result.v[2] = 4;
  observe();
  result.v[2] = 5;
  return result;
}

__attribute__((noinline)) void bindings(long n) {
  Pair pairs[2] = {{n, 2}, {3, 4}};
  send(pairs);
  for (auto &[first, second] : pairs) {
    observe();
    consume(first + second);
  }
}

int main() {
  long n = opaque(3);
  onStack({{1, 2, 3, 4, 5}});
  inlined({{n, 2, 3, 4, 5}});
  byHiddenReference(Guard(n));
  consume(returned(n).v[2]);
  bindings(n);
}

// STOP: call 1
// EXPECT: big is {{1, 50, 3, 4, 5}}
// STOP: call 2
// EXPECT: big is {{3, 60, 3, 4, 5}}
// STOP: call 3
// EXPECT: guard.level is 4
// STOP: inside 4
// EXPECT: up 1: result is {{3, 0, 4, 0, 0}}
// STOP: call 5
// EXPECT: second is 2 or unavailable
// STOP: call 6
// EXPECT: second is 4 or unavailable
