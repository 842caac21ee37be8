// Rotation copies the load in a loop's condition without its record.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
void observe(void);
void consume(long);
long opaque(long);

long cells[3] = {7, 8, 0};

__attribute__((noinline)) void walk(long **cursor) {
  long current;
  while ((current = **cursor) != 0) {
    observe();
    consume(current);
    ++*cursor;
  }
}

int main(void) {
  long *cursor = cells;
  walk(&cursor);
}

// STOP: inside 1
// EXPECT: up 1: current is 7
// STOP: inside 2
// EXPECT: up 1: current is 8
