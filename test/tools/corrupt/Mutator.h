//===- Mutator.h - Seeded choices of debug info faults ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TEST_TOOLS_CORRUPT_MUTATOR_H
#define SALVOR_TEST_TOOLS_CORRUPT_MUTATOR_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include <random>

namespace salvor {

enum class Mutation : uint8_t { None, Delete, Duplicate, Move, Falsify };

/// A deterministic source of mutations. The environment variables
/// SALVOR_CORRUPTION_SEED and SALVOR_CORRUPTION_PERCENT configure it.
class Mutator {
public:
  /// Mutators with different values of \p Stream make independent choices.
  explicit Mutator(unsigned Stream);

  /// Returns a number that is less than \p Limit.
  uint64_t pickNumber(uint64_t Limit) { return Generator() % Limit; }

  /// Returns a small positive number by which to change a value.
  uint64_t pickOffset() { return 1 + pickNumber(8); }

  /// Selects what happens to the next debug record.
  Mutation pickMutation();

  /// Returns an element of \p Elements that satisfies \p IsValid, or a null
  /// value if a bounded number of attempts finds none.
  template <typename Range, typename Predicate>
  auto pickElement(const Range &Elements, Predicate IsValid) {
    constexpr unsigned MaxAttempts = 32;
    using Element = std::remove_cvref_t<decltype(Elements[0])>;
    for (unsigned Attempt = 0; Attempt < MaxAttempts && !Elements.empty();
         ++Attempt)
      if (Element Candidate = Elements[pickNumber(Elements.size())];
          IsValid(Candidate))
        return Candidate;
    return Element();
  }

  /// Returns an expression for the same fragment as \p Expression that computes
  /// another value or, if \p IsAddress is set, another address.
  llvm::DIExpression *falsifyExpression(const llvm::DIExpression &Expression,
                                        bool IsAddress);

private:
  std::mt19937_64 Generator;
  uint64_t Percent;
};

} // namespace salvor

#endif // SALVOR_TEST_TOOLS_CORRUPT_MUTATOR_H
