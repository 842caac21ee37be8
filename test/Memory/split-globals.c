// Static variables that are split, shrunk to a bit or deleted.
//
// RUN: %salvor cc -O1 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor cc -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: %same-code -O2 -g %s
void observe(void);
void consume(long);
long opaque(long);

static int limits[4] = {10, 20, 30, 40};
static const short table[6] = {1, 2, 3, 4, 5, 6};
static long untouched = -7;
static int unread = 1;
static int mode = -3;
static struct {
  char tag;
  long count, unread;
  int mode;
} state = {'a', 5, 6, 7};

__attribute__((noinline)) void change(void) {
  limits[1] += opaque(1);
  unread = 2;
  mode = 9;
  state.count += opaque(1);
  state.unread = 8;
  state.mode = -8;
}

int main(void) {
  observe();
  change();
  observe();
  consume(limits[1] + limits[3] + table[2] + untouched + mode);
  consume(state.count + state.mode);
}

// STOP: call 1
// EXPECT: limits is {10, 20, 30, 40}
// EXPECT: mode is -3
// EXPECT: state.mode is 7
// STOP: call 2
// EXPECT: limits is {10, 21, 30, 40}
// EXPECT: table is {1, 2, 3, 4, 5, 6}
// EXPECT: untouched is -7
// EXPECT: unread is unavailable
// EXPECT: mode is 9
// EXPECT: state is {97, 6, unavailable, -8}
