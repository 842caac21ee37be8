// What a destructor stores is dead, so an optimizer may leave it out.
// RUN: %clangxx -g -DLAST=0 %s -o %t
// RUN: %clangxx -g -DLAST=held %s -o %t.dead-store
// RUN: %audit %t %t.dead-store --format=json | %verdicts 0 | FileCheck %s
// CHECK: backtrace main:[[#]] owner.held=0 unsure 7 the object may have been
#include <cstdio>

struct Owner {
  int held = 7;
  ~Owner() {
    held = LAST;
    puts("gone");
  }
};

int main() {
  Owner owner;
  return 0;
}
