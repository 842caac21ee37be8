// Instruction selection loses both values of a member, and the second of two
// equal machine records is removed. The first must not get its value back.
//
// RUN: %salvor c++ -O3 -g %s %observe -o %t
// RUN: %check-gdb %s %t
extern "C" void observe(), consume(long);
extern "C" long opaque(long);
long total = 5;

struct Tally {
  unsigned long sum;
  unsigned step;
  void add(unsigned times) {
    sum += step * times;
    observe();
  }
};

__attribute__((noinline)) void count(unsigned short step) {
  Tally tally{step / 2UL, step};
  tally.add(total);
  consume(unsigned(tally.sum + opaque(0)));
}

int main() { count(opaque(10)); }

// STOP: call 1
// EXPECT: up 1: tally.sum is 55 or unavailable
