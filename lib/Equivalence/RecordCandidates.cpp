//===- RecordCandidates.cpp - Values that LLVM's records propose ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dwarf/Types.h"
#include "Equivalence/OptimizedFunctionBuilder.h"
#include "Equivalence/Watches/Redirects.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor {

/// The structure of the value \p T, if that is another value plus a constant.
Term OptimizedFunctionBuilder::expandOffset(Term T) {
  if (!T || !T->is(Op::Anchor) ||
      isa_and_present<PHINode>(Result.valueOf(T).Handle))
    return T;
  Term Structure = Result.valueOf(T).Structure;
  return Structure && Structure->is(Op::Add) && Structure->size() == 3 &&
                 Structure->operand(1)->is(Op::Constant)
             ? Structure
             : T;
}

/// The location of the first instruction after \p R that has a line.
static const DILocation *findNextLocation(const DbgVariableRecord &R) {
  constexpr unsigned MaxDistance = 32;
  const Instruction *I = R.getInstruction();
  for (unsigned Distance = 0; I && Distance < MaxDistance; ++Distance) {
    if (const DILocation *At = I->getDebugLoc();
        At && At->getLine() && !I->isLifetimeStartOrEnd())
      return At;
    const BasicBlock *Next = I->getParent()->getSingleSuccessor();
    I = !I->isTerminator()                     ? I->getNextNode()
        : Next && Next->getSinglePredecessor() ? &Next->front()
                                               : nullptr;
  }
  return nullptr;
}

static RecordedSegment::Site describeSite(const DbgVariableRecord &R) {
  RecordedSegment::Site Site{findNextLocation(R), false, false};
  for (const Value *Operand : R.location_ops()) {
    const auto *I = dyn_cast_if_present<Instruction>(Operand);
    if (!I)
      continue;
    Site.IsInstruction = true;
    // InstCombine moves an offset that all inputs share behind the phi.
    if (const auto *Offset = dyn_cast<GetElementPtrInst>(I);
        Offset && Offset->hasAllConstantIndices())
      I = dyn_cast<PHINode>(Offset->getPointerOperand());
    Site.IsChoice = isa_and_present<PHINode, SelectInst, MinMaxIntrinsic>(I) &&
                    I->getParent() == R.getParent() && !R.hasArgList();
  }
  return Site;
}

void OptimizedFunctionBuilder::buildSegments(OptimizedFunction::Key K,
                                             ArrayRef<Found> Records) {
  constexpr unsigned MaxSegments = 64;
  constexpr int64_t MaxWidth = 512;
  SmallVector<int64_t, 8> Cuts;
  SmallVector<Term, 4> Values;
  for (auto [At, R] : Records) {
    BitRange Bits = fragmentOf(*R);
    Values.push_back(!Bits.empty() && Bits.size() <= MaxWidth
                         ? expandOffset(readRecord(*R, Bits.size()))
                         : nullptr);
    if (Values.back())
      Cuts.append({Bits.Begin, Bits.End});
  }
  sort(Cuts);
  Cuts.erase(unique(Cuts), Cuts.end());
  // Passes drop the fields that nothing reads from the word that holds them.
  if (Cuts.empty() || Cuts.size() > MaxSegments ||
      hasBitFields(K.first->getType()))
    return;
  for (auto [Begin, End] : zip(Cuts, drop_begin(Cuts))) {
    RecordedSegment Segment{{Begin, End}, {}, {}};
    SmallVector<Assignment, 2> All;
    for (auto [Each, Value] : zip(Records, Values)) {
      BitRange Bits = fragmentOf(*Each.Record);
      // The values on the edges tell more than a record of a rewritten phi.
      if (!Bits.overlaps(Segment.Bits) ||
          (isRedirected(*Each.Record->getDebugLoc()) &&
           Each.At.Next == Flow.block(Each.At.Block).Begin + 1))
        continue;
      All.push_back({Each.At, Bits.contains(Segment.Bits)
                                  ? terms().extract(Value, Begin - Bits.Begin,
                                                    End - Begin)
                                  : nullptr});
      Segment.Sites.push_back(describeSite(*Each.Record));
    }
    Segment.Values = SSAVariable(Flow, std::move(All),
                                 Phis(*this, false, /*ExpandsOffsets=*/true));
    Result.Memory.Records[K].push_back(std::move(Segment));
  }
}

} // namespace salvor
