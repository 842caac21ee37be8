//===- Trace.h - What a debugger showed in one run --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_TRACE_H
#define SALVOR_LIB_AUDIT_TRACE_H

#include "Debugger.h"
#include "Progress.h"
#include "Report.h"

#include <set>

namespace salvor::audit {

/// The first hit of a line, or one call of a callee.
struct StopName {
  View Kind;
  /// An index into Sample::Lines or Clock::Callees.
  unsigned Index;
  /// Which call it is, from 1.
  uint64_t Call = 0;

  auto operator<=>(const StopName &) const = default;
};

/// The program at one stop.
struct Stop {
  Moment When;
  /// A hash of the allocations so far.
  uint64_t Heap = 0;
  bool HasHadThreads = false;
  /// From the innermost. At a breakpoint it ends with the first real function.
  std::vector<Frame> Stack;
  /// The scalars of the frames that were read.
  std::map<unsigned, std::vector<Scalar>> Scalars;
};

/// One run under a debugger.
struct Trace {
  const Binary *File = nullptr;
  uint64_t Bias = 0;
  std::map<StopName, Stop> Stops;
  /// A hash of the standard output, unless the run was cut off.
  std::optional<llvm::MD5::MD5Result> Output;
};

/// Where to stop, and what to read there.
struct Sample {
  const Reference &Source;
  const Clock &Ticks;
  /// The files to look at, by their names in the reference.
  std::set<llvm::StringRef> Files;
  std::vector<std::pair<llvm::StringRef, unsigned>> Lines;
  std::vector<unsigned> Callees;
  /// The size of the largest variable to read.
  unsigned MostBytes = 0;

  /// Returns the name of the file of \p At, or an empty one if it is not in
  /// Files.
  llvm::StringRef findFile(const Frame &At) const;
};

/// The frame of one stop that stands for a frame of another.
struct Match {
  unsigned Index;
  /// Whether it is known to be the same call, of several of a recursive
  /// function.
  bool IsCertain;
};

/// The most frames that a backtrace has.
inline constexpr unsigned MostFrames = 200;

/// Returns the frame of \p Shown that stands for frame \p Index of \p Expected.
std::optional<Match> matchFrame(View Kind, llvm::ArrayRef<Frame> Expected,
                                unsigned Index, llvm::ArrayRef<Frame> Shown);

/// Runs the build of \p Changes under \p Tool. With a \p Guide it reads the
/// frames that the guide read. Without one it chooses frames, as the first run
/// does.
llvm::Expected<Trace> record(const DebuggerTool &Tool, const Setup &Common,
                             Probes Changes, const Sample &Wanted,
                             const Trace *Guide, Progress &Meter);

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_TRACE_H
