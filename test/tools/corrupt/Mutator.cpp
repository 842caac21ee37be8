//===- Mutator.cpp - Seeded choices of debug info faults ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;

namespace salvor {

static uint32_t readEnvironmentNumber(const char *Name, uint32_t Default) {
  const char *Text = std::getenv(Name);
  uint32_t Number = Default;
  if (Text && StringRef(Text).getAsInteger(10, Number))
    reportFatalUsageError(Twine(Name) +
                          " must be an unsigned 32-bit integer, but is '" +
                          Text + "'");
  return Number;
}

Mutator::Mutator(unsigned Stream)
    : Generator(
          Make_64(Stream, readEnvironmentNumber("SALVOR_CORRUPTION_SEED", 0))),
      Percent(readEnvironmentNumber("SALVOR_CORRUPTION_PERCENT", 25)) {}

Mutation Mutator::pickMutation() {
  constexpr std::array Mutations = {Mutation::Delete, Mutation::Duplicate,
                                    Mutation::Move, Mutation::Falsify};
  return pickNumber(100) < Percent ? Mutations[pickNumber(Mutations.size())]
                                   : Mutation::None;
}

DIExpression *Mutator::falsifyExpression(const DIExpression &Expression,
                                         bool IsAddress) {
  SmallVector<uint64_t, 3> Operations = {dwarf::DW_OP_plus_uconst,
                                         pickOffset()};
  if (!IsAddress && pickNumber(2))
    Operations = {dwarf::DW_OP_constu, pickOffset(), dwarf::DW_OP_xor};
  return DIExpression::appendOpsToArg(&Expression, Operations, 0,
                                      /*StackValue=*/!IsAddress);
}

} // namespace salvor
