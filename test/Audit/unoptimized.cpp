// An unoptimized build has nothing wrong or missing, whether it is the
// reference itself or has other addresses and other leftovers.
// DEFINE: %{only-right} = --implicit-check-not='{{wrong|missing|unsure|diverged}}'
// RUN: %clangxx -g %s -o %t
// RUN: %clangxx -g -no-pie -fstack-protector-all \
// RUN:   -ftrivial-auto-var-init=zero %s -o %t.with-a-longer-name
// RUN: %audit %t %t %t.with-a-longer-name --format=json --fail-under=100 \
// RUN:   --fail-on-wrong --fail-on-wrong-frames > %t.json
// RUN: %verdicts 0 < %t.json | FileCheck %s %{only-right}
// RUN: %verdicts 1 < %t.json | FileCheck %s %{only-right}
// RUN: %audit %t %t.with-a-longer-name --format=json --debugger=lldb \
// RUN:   | %verdicts 0 | FileCheck %s %{only-right}
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

struct Base {
  short id;
};
struct Item : Base {
  unsigned low : 3;
  int high : 5;
  float weights[2];
  const char *name;
};
int table[4];

void fill(Item &item, int *heap) {
  item = {{7}, 5, -3, {0.5F, -1}, "seven"};
  *heap = 1;
}

// Even at -O0, clang gives these variables lists of places.
int aligned(int count) {
  alignas(64) int wide = count;
  int sized[count];
  return sized[0] = wide;
}

int main(int, char **argv) {
  Item item;
  int unset;
  int *heap = new int, *global = table + 1, *local = &unset;
  size_t length = strlen(argv[0]);
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  auto *filler = fill;
  filler(item, heap);
  printf("%d\n", item.id);
}

// CHECK:      backtrace main:[[#@LINE-3]] frame right
// CHECK-DAG:  item.id=7 right 7
// CHECK-DAG:  item.low=5 right 5
// CHECK-DAG:  item.high=-3 right -3
// CHECK-DAG:  item.weights[0]=0.5 right 0.5
// CHECK-DAG:  item.name="seven" right "seven"
// CHECK-DAG:  unset= unset
// CHECK-DAG:  heap=[[HEAP:0x[0-9a-f]+]] right [[HEAP]]
// CHECK-DAG:  global=&table+4 right &table+4
// CHECK-DAG:  local=<stack or library> address
// CHECK-DAG:  length=[[LENGTH:[0-9]+]] right [[LENGTH]]
// CHECK-DAG:  now.tv_nsec= varies
// CHECK-DAG:  filler=&fill right &fill
