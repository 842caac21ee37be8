// A pointer leads to the variable where memory lacks its value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor cc -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: %same-code -O2 -g %s
void observe(void);
void consume(long);
long opaque(long);

__attribute__((noinline)) void send(void *p) { opaque((long)p); }
__attribute__((noinline)) void dirty(void) {
  long junk[40];
  for (int i = 0; i < 40; i++)
    junk[i] = opaque(77);
  send(junk);
}

struct request {
  long id, state;
};

static void start(struct request *r) {
  r->state = 1;
  observe();
  r->state = 2;
}

__attribute__((noinline)) void run(long n) {
  struct request request;
  request.id = n;
  long *state = &request.state;
  start(&request);
  send(&request);
  observe();
  consume(*state);
}

int main(void) {
  dirty();
  run(opaque(5));
}

// STOP: inside 1
// EXPECT: up 1: *r is {5, 1}
// EXPECT: up 2: *state is 1
// STOP: call 2
// EXPECT: *state is 2
