//===- Runtime.h - The parts of the preloaded runtime -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_RUNTIME_RUNTIME_H
#define SALVOR_LIB_AUDIT_RUNTIME_RUNTIME_H

#include "Plan.h"

namespace salvor::audit {

/// The plan of this run. It is null before the runtime has started, and in
/// other processes than the program's first.
extern Plan *Current;

/// Returns a loaded address as a pointer.
template <typename T> T *pointerTo(uint64_t Address) {
  return reinterpret_cast<T *>(Address); // NOLINT(performance-no-int-to-ptr)
}

/// Makes the heap safe to use after fork().
void startHeap();

/// Prepares to follow the program instruction by instruction.
void startWatches();

/// Closes the watches of the moment that has ended and opens those of this one.
void advanceWatches();

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_RUNTIME_RUNTIME_H
