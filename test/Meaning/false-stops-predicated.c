// A predicated instruction is reached even if its line does not run, so it is
// no breakpoint location. That holds for a line of an inlined function too.
//
// DEFINE: %{options} = -O2 -g --target=armv7-linux-gnueabihf -marm
// RUN: %clang %{options} -c %s -o - | llvm-dwarfdump --debug-line - \
// RUN:   | FileCheck %s --check-prefix=STOCK
// RUN: %salvor cc %{options} -c %s -o - | llvm-dwarfdump --debug-line - \
// RUN:   | FileCheck %s --check-prefix=NO-STOP
// RUN: %same-code %{options} %s

static void store_value(volatile int *address, int value) {
  // STOCK: 0x{{[0-9a-f]+ +}}[[@LINE+2]] {{.*}} is_stmt
  // NO-STOP-NOT: 0x{{[0-9a-f]+ +}}[[@LINE+1]] {{.*}} is_stmt
  *address = value;
}

int store_if_large(volatile int *address, int value) {
  *address = 0;
  if (value > 9)
    store_value(address, value);
  return *address;
}
