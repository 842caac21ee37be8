//===- Plan.h - What the audit and its runtime share ------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The audit writes a plan to a file, and the runtime that it preloads into the
// program maps that file. So the audit reads the program's clock without the
// debugger's help, and the counts outlive a crash.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_RUNTIME_PLAN_H
#define SALVOR_LIB_AUDIT_RUNTIME_PLAN_H

#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <span>

namespace salvor::audit {

/// The environment variable that holds the path of the plan.
inline constexpr const char *PlanVariable = "SALVOR_AUDIT_PLAN";

/// Where every build has its heap, and how far that can grow.
inline constexpr uint64_t HeapBegin = 0x200000000000, HeapBytes = 1ULL << 40;

/// Returns a well-mixed hash of \p Word.
constexpr uint64_t scramble(uint64_t Word) {
  constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
  Word = (Word + 1) * GoldenRatio;
  Word = (Word ^ Word >> 32) * GoldenRatio;
  return Word ^ Word >> 29;
}

/// Returns the value of \p Bits bits, from \p FirstBit on, in memory that is
/// full of \p Paint.
constexpr uint64_t getPainted(uint8_t Paint, int64_t FirstBit, unsigned Bits) {
  uint64_t Full = Paint * (UINT64_MAX / 0xff);
  return std::rotr(Full, FirstBit & 7) & UINT64_MAX >> (64 - Bits);
}

/// How far a run has come, in calls that every build makes alike.
struct Moment {
  uint64_t Calls = 0;
  /// A hash of how often each callee was called. It ignores their order, so
  /// that two runs agree again after a call that the optimizer has moved.
  uint64_t Mix = 0;

  bool operator==(const Moment &) const = default;
};

/// Counts the calls of one callee.
struct Counter {
  uint64_t Calls = 0;
  /// Bit N asks for a stop in call 3^N.
  uint64_t Stops = 0;
  /// The call that the lowest bit of Stops stands for.
  uint64_t NextPower = 1;
};

/// Where a redirected call goes, and what it counts as.
struct Route {
  uint64_t Callee;
  uint32_t Counter;
  /// Whether the caller has to assume that all scratch registers are lost.
  bool Clobbers;
};

/// Replaces the 32-bit distance of a call, or the start of a function by a
/// jump.
struct Patch {
  uint64_t Address;
  int32_t Distance;
  bool AddsJump;
};

/// Asks whether a stack slot ever holds a value between two ticks of the clock.
struct Watch {
  /// What became of the question.
  enum Answer : uint8_t { Unknown, Watching, Seen, Never };

  Moment When;
  /// The instructions at which to look.
  uint64_t Begin = 0, End = 0;
  /// The slot, in bits from the frame pointer. Without any bits, to reach one
  /// of the instructions is enough.
  int64_t FirstBit = 0;
  uint32_t Bits = 0;
  uint64_t Value = 0;
  Answer Result = Unknown;
  /// What the slot held last, and a hash of all that it has held.
  uint64_t Last = 0, History = 0;
};

/// Why the runtime has stopped the program.
enum class Trap : uint8_t { None, Start, Call };

/// An array that follows the plan in its file.
template <typename T> struct Table {
  uint64_t Offset = 0, Size = 0;
};

/// The start of the file. Addresses are those of the program's file, unless
/// they are called loaded.
struct Plan {
  /// The program. A shell or debugger server that starts it is left alone.
  uint64_t Device = 0, Inode = 0;
  /// What argv[0], standard input and standard output become.
  std::array<char, PATH_MAX> Name{}, Input{}, Output{};
  uint64_t CodeBegin = 0, CodeEnd = 0;
  /// Where Stubs is loaded. Its first word receives the runtime's entry point.
  uint64_t StubsBegin = 0;
  Table<uint8_t> Stubs;
  Table<Patch> Patches;
  Table<Route> Routes;
  Table<Counter> Counters;
  /// In the order of their moments.
  Table<Watch> Watches;
  /// What fills memory that the program has not set.
  uint8_t Paint = 0;
  bool HasDebugger = false;

  // The runtime writes the rest.
  bool HasStarted = false;
  bool HasHadThreads = false;
  /// What loading added to the program's addresses.
  uint64_t Bias = 0;
  /// A loaded address above all frames of the main thread.
  uint64_t StackTop = 0;
  Moment Now;
  /// A hash of all allocations so far.
  uint64_t Heap = 0;
  Trap Stopped = Trap::None;
  /// The call that is being made, for Trap::Call.
  Route Taken{};

  /// Returns the elements of one of this plan's tables.
  template <typename T> std::span<T> get(Table<T> Part) {
    return {reinterpret_cast<T *>(reinterpret_cast<char *>(this) + Part.Offset),
            Part.Size};
  }
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_RUNTIME_PLAN_H
