// The copies of an unrolled store share one link to their records, and SROA
// gives all those the value of one copy.
//
// RUN: %salvor cc -O3 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O3 -g %s
void observe(void);
void consume(long);

static const int steps[4] = {7, -2, 100, 3};

int main(void) {
  for (int i = 0; i < 4; i++) {
    long cells[4] = {9 + steps[i], 1, 9, 2};
    cells[cells[0] % 4] = 18;
    consume(cells[3]);
    observe();
  }
}

// STOP: call 2
// EXPECT: cells[0] is 7 or unavailable
// EXPECT: cells[3] is 18 or unavailable
// STOP: call 3
// EXPECT: cells[0] is 109 or unavailable
