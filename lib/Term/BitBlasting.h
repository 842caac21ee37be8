//===- BitBlasting.h - Comparing terms bit by bit ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TERM_BITBLASTING_H
#define SALVOR_LIB_TERM_BITBLASTING_H

#include "salvor/Term/Term.h"

namespace salvor {

/// The input that the opaque \p T reads, and its byte offset in that input.
/// Loads at constant offsets from one address read the same input.
std::pair<uint64_t, uint64_t> identifyInput(Term T);

enum class BitComparison : uint8_t {
  /// Wherever the expected term is defined, the candidate has its value.
  Equal,
  /// They differ on some input, and no addition has a signed overflow on it.
  Different,
  Unknown,
};

/// Compares two terms of one width, with a bounded amount of work.
BitComparison compareBits(Term Candidate, Term Expected);

} // namespace salvor

#endif // SALVOR_LIB_TERM_BITBLASTING_H
