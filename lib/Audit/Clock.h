//===- Clock.h - The calls that all builds make alike -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An optimizer removes and inlines calls, but adds next to none. So if a callee
// is called equally often in two builds, its Nth call is the same call in both.
// Such calls are the ticks of a clock that the builds share.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_CLOCK_H
#define SALVOR_LIB_AUDIT_CLOCK_H

#include "Binary.h"

#include <optional>

namespace salvor::audit {

/// How often a run called each counted callee.
using Census = std::vector<uint64_t>;

/// A numbering of the calls to count.
class Clock {
public:
  /// A callee, and the calls of it that every run made.
  struct Callee {
    llvm::StringRef Name;
    uint64_t Calls = 0;
  };

  /// Returns the clock for a census. It counts every callee that all of \p
  /// Builds have a call of: first from within its unit, then from outside.
  static Clock forCensus(llvm::ArrayRef<const Binary *> Builds);

  /// Returns the part of this census clock on which \p Runs agree. Runs that
  /// were cut off cannot agree, so for them any call that leaves its unit will
  /// do.
  Clock narrow(llvm::ArrayRef<Census> Runs, bool WereCutOff) const;

  /// Returns the index in Callees that \p Site counts for, if any.
  std::optional<unsigned> findCounter(const Call &Site) const;

  std::vector<Callee> Callees;

private:
  /// By the callee's name, and whether the call leaves its unit.
  std::map<std::pair<llvm::StringRef, bool>, unsigned> Counters;
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_CLOCK_H
