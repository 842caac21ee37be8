//===- Values.h - Compare a value across builds -----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_VALUES_H
#define SALVOR_LIB_AUDIT_VALUES_H

#include "Debugger.h"

namespace salvor::audit {

/// A scalar that has a value, and what it takes to understand an address.
struct Quantity {
  const Scalar &Read;
  const Binary &File;
  uint64_t Bias;
  /// A hash of the allocations so far.
  uint64_t Heap;
};

/// How two values relate.
enum class Agreement {
  Same,
  SameRegion, ///< Addresses that need not be equal, in the same kind of memory.
  Unclear,    ///< Addresses that differ in a way that an optimizer may cause.
  Different,
};

/// Compares a value of the reference with one of another run.
Agreement compareValues(const Quantity &Expected, const Quantity &Shown);

/// Returns the value for a reader. An address is given by what it points to.
std::string describeValue(const Quantity &Shown);

/// Returns the bits of \p Shown, unless they are too many or are an address
/// that would be another in another run.
std::optional<uint64_t> getStableBits(const Quantity &Shown);

/// Returns whether \p Shown is what a fill with \p Paint leaves.
bool isPaint(const Scalar &Shown, uint8_t Paint);

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_VALUES_H
