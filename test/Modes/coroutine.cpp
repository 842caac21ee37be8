// A coroutine is cut into several functions, and its locals move to the heap.
//
// RUN: %salvor c++ -std=c++20 -O2 -g -fuse-ld=lld %s %observe -o %t
// RUN: llvm-dwarfdump --verify %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -std=c++20 -O2 -g %s
#include "../Inputs/observe.h"
#include <coroutine>

struct Task {
  struct promise_type {
    Task get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

NOINLINE Task count(long step) {
  long total = opaque(100);
  long pair[2] = {1, 2};
  consume((long)pair);
  for (int i = 0; i < opaque(3); ++i) {
    total += step;
    observe();
    co_await std::suspend_always{};
    pair[1] = total;
  }
  consume(total + pair[1]);
}

NOINLINE void finish(Task task, int rounds) {
  int twice = 2 * rounds;
  while (!task.handle.done())
    task.handle.resume();
  consume(twice);
  task.handle.destroy();
}

int main() { finish(count(opaque(7)), opaque(3)); }

// STOP: inside 1
// EXPECT: up 1: step is 7 or unavailable
// EXPECT: up 1: total is 107 or unavailable
// EXPECT: up 1: i is 0
// EXPECT: up 1: pair is {1, 2}
// STOP: inside 3
// EXPECT: up 1: step is 7 or unavailable
// EXPECT: up 1: total is 121 or unavailable
// EXPECT: up 1: i is 2
// EXPECT: up 1: pair is {1, 114} or unavailable
// EXPECT: up 3: twice is 6
