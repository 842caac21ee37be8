//===- Equality.cpp - Proving and refuting equalities ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sample inputs refute most false equalities cheaply. They never prove one.
//
//===----------------------------------------------------------------------===//

#include "salvor/Term/Equality.h"
#include "Term/BitBlasting.h"
#include "salvor/Term/Evaluate.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace salvor {

constexpr unsigned TrialCount = 8;

static SmallDenseSet<uint64_t, 8> findInputs(Term Whole) {
  SmallDenseSet<uint64_t, 8> Inputs;
  SmallDenseSet<Term, 16> Seen;
  for (SmallVector<Term, 16> Pending{Whole}; !Pending.empty();) {
    Term T = Pending.pop_back_val();
    if (T->isOpaque())
      Inputs.insert(identifyInput(T).first);
    else if (Seen.insert(T).second)
      append_range(Pending, T->operands());
  }
  return Inputs;
}

/// From this trial on, inputs are whole numbers as floats.
constexpr uint64_t FirstFloatTrial = 1000;

/// A seeded byte of an input. Most trials use small numbers, of one sign or of
/// both, as those suit shifts and comparisons.
static uint8_t generateByte(uint64_t Trial, uint64_t Input, uint64_t Offset) {
  auto Hash = [&](uint64_t Index) {
    return xxh3_64bits(llvm::bit_cast<std::array<uint8_t, 24>>(
        std::array{Trial, Input, Index}));
  };
  uint64_t WordSize = Trial % 8 < 4 ? 4 : 8;
  auto Word = static_cast<int64_t>(Hash(Offset / WordSize));
  unsigned Style = Trial % 4 == 3 ? Word & 3 : Trial % 4;
  if (Trial >= FirstFloatTrial)
    Word = WordSize == 4 ? llvm::bit_cast<int32_t>(float(Word >> 54))
                         : llvm::bit_cast<int64_t>(double(Word >> 54));
  else if (Style)
    Word = Style == 1 ? Word >> 60 : (Word >> 59) & 31;
  return Word >> (8 * (Offset % WordSize));
}

/// Whether \p A and \p B differ on the seeded inputs from \p FirstTrial on.
static bool differOnSamples(Term A, Term B, uint64_t FirstTrial = 0) {
  return any_of(seq(FirstTrial, FirstTrial + TrialCount), [&](uint64_t Trial) {
    auto Oracle = [&](Term T) -> std::optional<APInt> {
      auto [Input, Offset] = identifyInput(T);
      APInt Value(alignTo(T->width(), 8), 0);
      for (unsigned Bit = 0; Bit < T->width(); Bit += 8)
        Value.insertBits(generateByte(Trial, Input, Offset + (Bit / 8)), Bit,
                         8);
      return Value.trunc(T->width());
    };
    std::optional<APInt> First = evaluate(A, Oracle);
    std::optional<APInt> Second = First ? evaluate(B, Oracle) : std::nullopt;
    return Second && *First != *Second;
  });
}

/// Whether \p T compares with a constant where \p Other does not. Samples miss
/// the inputs that equal the constant.
static bool hasOwnConstantComparison(Term T, Term Other) {
  return anySubterm(T, [&](Term Part) {
    return Part->op() >= Op::Eq && Part->op() <= Op::SLt &&
           Part->operand(1)->is(Op::Constant) &&
           !anySubterm(Other, [&](Term Each) { return Each == Part; });
  });
}

bool canDiffer(Term Suspect, Term Known) {
  auto ReadsFloats = [](Term T) {
    return T->is(Op::FPToSI) || T->is(Op::FPToUI);
  };
  return Suspect != Known &&
         set_is_subset(findInputs(Suspect), findInputs(Known)) &&
         (differOnSamples(Suspect, Known) ||
          (anySubterm(Known, ReadsFloats) &&
           differOnSamples(Suspect, Known, FirstFloatTrial)) ||
          ((hasOwnConstantComparison(Known, Suspect) ||
            hasOwnConstantComparison(Suspect, Known)) &&
           compareBits(Suspect, Known) == BitComparison::Different));
}

bool proveEqual(Term Candidate, Term Expected) {
  return Candidate == Expected ||
         (Candidate->width() == Expected->width() &&
          !differOnSamples(Candidate, Expected) &&
          compareBits(Candidate, Expected) == BitComparison::Equal);
}

} // namespace salvor
