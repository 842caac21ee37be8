// Values that the program is done with, or never needs, stay visible.
//
// RUN: %salvor cc -O2 -g -fkeep-variables -mllvm -verify-machineinstrs -Xclang -llvm-verify-each %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor cc -Os -g -fkeep-variables %s %observe -o %t
// RUN: %check-gdb %s %t
//
// The plugin has the option too, and the flag survives -save-temps.
// RUN: %clang -O2 -g -fpass-plugin=%plugin -mllvm -salvor-keep-variables %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: rm -rf %t.d && mkdir %t.d
// RUN: %salvor cc -O2 -g -fkeep-variables -save-temps=obj %s %observe -o %t.d/program
// RUN: %check-gdb %s %t.d/program
//
// Without it, they are gone.
// RUN: %salvor cc -O2 -g -fkeep-variables -fno-keep-variables %s %observe -o %t
// RUN: not %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

struct entry {
  short kind;
  int size;
};
struct entry table[2] = {{1, 10}, {2, 20}};
long cells[8] = {3, 1, 4, 1, 5, 9, 2, 6};

__attribute__((noinline)) static void results(long unused) {
  long first = opaque(11);
  long loaded = cells[first & 7];
  struct entry copy = table[first & 1];
  cells[3] = 0;
  observe();
}

__attribute__((noinline)) static void joins(long n) {
  long last = -1;
  double ratio = 0;
  for (long i = 0; i < n; i++) {
    if (opaque(i & 1))
      last = opaque(10 * i);
    else
      ratio = opaque(i) / 4.0;
  }
  observe();
}

__attribute__((noinline)) static void after_loop(long n) {
  long element = 0, sum = 0;
  for (long i = 0; i < n; i++) {
    element = cells[i];
    sum += element;
  }
  consume(sum);
  observe();
}

int main(void) {
  results(opaque(5));
  joins(opaque(5));
  after_loop(opaque(6));
}

// STOP: inside 1
// EXPECT: up 1: unused is 5
// EXPECT: up 1: first is 11
// EXPECT: up 1: loaded is 1
// EXPECT: up 1: copy.size is 20
// STOP: inside 2
// EXPECT: up 1: n is 5
// EXPECT: up 1: last is 30
// EXPECT: up 1: ratio is 1.0
// STOP: inside 3
// EXPECT: up 1: element is 9
// EXPECT: up 1: sum is 22
