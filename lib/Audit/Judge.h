//===- Judge.h - Give each value its verdict --------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A difference is wrong only if all of this holds:
//  - Two runs of the reference, with different paint, agree on the value.
//  - The variable cannot hold a leftover from an earlier round of a loop.
//  - The build has made the same calls so far, in one thread, and its output in
//    the end is the reference's.
//  - In a backtrace, the frame is known to be the same call of its function.
//  - At a breakpoint, which the clock places only between two calls, the
//    reference's variable has the shown value at no time between those calls.
//    Two runs agree on all the values that it does have.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_JUDGE_H
#define SALVOR_LIB_AUDIT_JUDGE_H

#include "Trace.h"

namespace salvor::audit {

/// What fills unset memory in the reference's first and second run.
inline constexpr uint8_t FirstPaint = 0xaa, SecondPaint = 0x55;

/// A difference at a breakpoint, which is wrong if no watch ever sees anything.
struct Dispute {
  size_t Visit, Row, Build;
  /// The first is on the variable's slot.
  std::vector<Watch> Watches;

  /// Returns whether every watch has ended without seeing anything.
  bool isNeverSeen() const;

  /// Returns the reading that is disputed.
  Reading &findIn(Report &Result) const {
    return Result.Visits[Visit].Rows[Row].Shown[Build];
  }
};

/// The runs to compare.
struct Evidence {
  const Sample &Wanted;
  /// The reference, before and after the builds.
  const Trace &First, &Second;
  llvm::ArrayRef<Trace> Builds;
};

/// Adds the visits to \p Result, which has its builds. Returns the differences
/// that stay unsure until they have been watched.
std::vector<Dispute> judge(const Evidence &Runs, Report &Result);

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_JUDGE_H
