// An entry value is believed only if the debugger can check the call's target.
//
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
extern "C" void observe(), consume(long);

struct Sink {
  virtual void take(long amount, long unit) = 0;
};

struct Printer : Sink {
  void take(long amount, long unit) override {
    consume(amount * unit);
    observe();
    consume(0);
    asm("");
  }
};

__attribute__((noinline)) void feed(Sink &sink) {
  sink.take(7, 3);
  sink.take(8, 4);
  asm("");
}

int main() {
  Printer printer;
  feed(printer);
}

// STOP: inside 1
// EXPECT: up 1: amount is 7
// EXPECT: up 1: unit is 3
