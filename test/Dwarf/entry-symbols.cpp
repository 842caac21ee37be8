// Each external function that cannot be interposed has a local entry symbol,
// and so has each alias. Tools still name the function, and the dynamic symbol
// table is that of stock clang.
//
// RUN: %same-code -O2 -g -fPIC -fvisibility=protected %s
// RUN: %same-code -O2 -g --target=armv7-linux-gnueabihf -mthumb %s
// RUN: %salvor c++ -O2 -g -fPIC -fvisibility=protected -shared %s -o %t.so
// RUN: llvm-dwarfdump --verify --quiet %t.so
// RUN: %clangxx -O2 -g -fPIC -fvisibility=protected -shared %s -o %t.stock.so
// RUN: diff <(llvm-nm -D %t.so) <(llvm-nm -D %t.stock.so)
// RUN: diff <(llvm-objdump -d %t.so | tail -n +3) \
// RUN:   <(llvm-objdump -d %t.stock.so | tail -n +3)
// RUN: llvm-nm --numeric-sort --no-demangle %t.so | FileCheck %s
// RUN: gdb -nx -batch -ex 'info symbol forward' -ex 'x/i forward' %t.so \
// RUN:   | FileCheck %s --check-prefix=GDB
// RUN: %salvor c++ -O2 -g -fPIC -shared %s -o %t.interposable.so
// RUN: llvm-nm %t.interposable.so | not grep -F '$salvor'
extern "C" void finish(int count);

// CHECK:      [[FORWARD:[0-9a-f]+]] t $salvor.{{[0-9A-F]+$}}
// CHECK-NEXT: [[FORWARD]] T forward
// GDB: forward in section .text
// GDB: <forward{{.*}}>: jmp
extern "C" void forward(int count) { finish(count); }

// CHECK-NEXT: W overridable
extern "C" __attribute__((weak)) void overridable(int count) {
  finish(count + 1);
}

// CHECK-NEXT: [[CONSTRUCTOR:[0-9a-f]+]] t $salvor.
// CHECK-NEXT: [[CONSTRUCTOR]] t $salvor.
// CHECK-NEXT: [[CONSTRUCTOR]] T _ZN7CounterC1Ei
// CHECK-NEXT: [[CONSTRUCTOR]] T _ZN7CounterC2Ei
struct Counter {
  explicit Counter(int count);
};
Counter::Counter(int count) { finish(count + 2); }
