// A value has one spelling, whichever debugger reads it.
// RUN: %clangxx -O0 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t

extern "C" void observe();

enum class Color { Red, Green };
struct Base {
  short first;
};
struct Derived : Base {
  int bits : 3;
  char text[2];
};
using Lanes = int __attribute__((vector_size(16)));

namespace space {
void show(int &reference) {
  signed char negative = -3;
  unsigned char byte = 200;
  unsigned long large = -1;
  __int128 wide = -((__int128)1 << 100);
  bool flag = true;
  Color color = Color::Green;
  float tenth = 0.1f;
  double third = 1.0 / 3, zero = -0.0;
  const char *text = "a, b", *null = nullptr;
  Derived nested = {{1}, -2, {'a', 0}};
  Lanes lanes = {1, 2, 3, 4};
  observe();
}
} // namespace space

int main() {
  int number = 7;
  space::show(number);
}

// STOP: call
// EXPECT: $function is space::show
// EXPECT: reference is 7
// EXPECT: negative is -3
// EXPECT: byte is 200
// EXPECT: large is 0xffffffffffffffff
// EXPECT: wide is -1267650600228229401496703205376
// EXPECT: flag is true
// EXPECT: color is Green
// EXPECT: tenth is 0.1
// EXPECT: third is 0.3333333333333333
// EXPECT: zero is -0.0
// EXPECT: text is "a, b"
// EXPECT: null is 0
// EXPECT: nested is {{1}, -2, {97, 0}}
// EXPECT: nested.bits is -2
// EXPECT: lanes is {1, 2, 3, 4}
