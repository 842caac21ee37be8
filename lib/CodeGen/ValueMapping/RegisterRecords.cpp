//===- RegisterRecords.cpp - Records that name registers and slots --------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Without instruction referencing, as on Arm, a machine record names a
// place and no longer says which record of the IR it was. It may also stand
// where the place holds something else. So it only chooses among the values
// that the IR gave its variable.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/ValueMapping/MachineValueMap.h"
#include "Equivalence/Watches/Redirects.h"
#include "salvor/Dwarf/Split.h"
#include "salvor/Term/Equality.h"

using namespace llvm;

namespace salvor {

void MachineValueMap::useLinks() {
  for (const auto &[V, Operand] : Original.links())
    Named.try_emplace(V, &Operand);
  for (const OriginalRecord &R : Original.records()) {
    const DILocation *InlinedAt = R.Location->getInlinedAt();
    // Between two calls the scheduler may reverse records, so only the last of
    // them counts.
    if (!anyLater(R, [&](unsigned Later) {
          return Original.records()[Later].Call == R.Call;
        }))
      Choices[{R.Variable, R.Expression, InlinedAt}].Unread.push_back(&R);
    if (R.IsDisplaced || isRedirected(*R.Location) ||
        any_of(R.Operands, [](const Value *V) { return isAddedMask(*V); }))
      Doubted.insert({R.Variable, InlinedAt});
  }
}

/// The 64-bit \p V as the registers that have its halves. Each is equated with
/// its part of \p Lifted, if that is known.
Term MachineValueMap::linkHalves(const Value &V, Term Lifted) {
  std::array<Term, 2> Held = {};
  for (auto [IsHigh, Half] : enumerate(Held))
    if (const MachineOperand *Link = Original.halfOf(V, IsHigh))
      Half = Operands.valueOf(*Link, std::nullopt, 32);
  if (Lifted && (Held[0] || Held[1]))
    for (auto [Part, Half] :
         zip(splitIntoPieces(Machine.terms(), Lifted, 32), Held))
      if (Part.Value && Half && Part.Value != Half &&
          !canDiffer(Half, Part.Value))
        Facts.equate(Part.Value, Half);
  return Machine.terms().concat(Held[1], Held[0]);
}

/// Whether a record of the IR gives \p Value to the fragment that \p R sets.
bool MachineValueMap::isChoice(const MachineRecord &R, Term Value,
                               unsigned Width) {
  Choice &All = Choices[{R.MI->getDebugVariable(), R.MI->getDebugExpression(),
                         R.MI->getDebugLoc().getInlinedAt()}];
  for (const OriginalRecord *From : std::exchange(All.Unread, {}))
    All.Values.insert(readOriginal(R, *From, Width));
  return All.Values.contains(Value);
}

Term MachineValueMap::readPlaced(const MachineRecord &R, unsigned Width) {
  if (Doubted.contains(
          {R.MI->getDebugVariable(), R.MI->getDebugLoc().getInlinedAt()}))
    return nullptr;
  // A record of an arm that has become conditional instructions applies to
  // both.
  const Code &Function = Machine.code();
  const Graph::Block &Own = Function.block(R.At.Block);
  for (unsigned Index : {R.At.Next - 1, R.At.Next})
    if (Index >= Own.Begin && Index < Own.End &&
        isConditional(*Function.instructions()[Index]))
      return nullptr;
  TermContext &Terms = Machine.terms();
  // A slot is reused without notice, so it counts as its content now.
  auto ReadSlot = [&](Term T) -> std::optional<Term> {
    if (!T->is(Op::Load))
      return std::nullopt;
    if (T->operands().size() > 1)
      return T;
    MachineLocation Slot = Machine.places().slotAt(T->operand(0));
    if (Slot == NoLocation)
      return std::nullopt;
    return Terms.trunc(Machine.contentAt(Slot, R.At), T->width());
  };
  Term Held = Terms.rewrite(readAsItIs(R, Width), ReadSlot);
  for (Term Value : {Held, Meanings.lookup(Held)})
    if (Value && isChoice(R, Value, Width))
      return Value;
  return nullptr;
}

} // namespace salvor
