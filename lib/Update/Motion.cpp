//===- Motion.cpp - Hoisting, sinking and merging instructions ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A record marks the point at which the source assigns a variable, so it stays
// when the instructions around it move. A call is different, since a backtrace
// shows the variables at it: the records keep their order with it.
//
//   if (c) { x = 1; f(); x = 2; }          if (c) {} else {}
//   else   { x = 3; f(); x = 2; }    ->    x = c ? 1 : 3; f(); x = 2;
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Motion.h"
#include "Update/PathMerger.h"
#include "salvor/Update/Locations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace salvor {

/// How many instructions the search for a variable's last record passes.
constexpr unsigned MaxSearch = 2048;
/// How many instructions before a call are searched for variables to describe.
constexpr unsigned MaxNearby = 64;

namespace {

/// Some variables, or fragments, each with one of its records.
using Variables = SmallMapVector<DebugVariable, DbgVariableRecord *, 8>;

/// Moves records along with a call.
class RecordMover {
public:
  RecordMover(Instruction &Merged, const DominatorTree &Dominators)
      : Merged(Merged), Editor(Merged.getDataLayout()),
        Paths(Editor, Dominators, Nothing) {}

  void hoist(ArrayRef<Instruction *> Copies);
  void sink(ArrayRef<Instruction *> Copies);

private:
  Term valueAt(const Instruction &I, const DbgVariableRecord &Sample);
  Term valueAtJoin(const DbgVariableRecord &Sample);
  void describe(const DbgVariableRecord &Sample, Term T,
                BasicBlock::iterator Position, bool IsAssignment = false);

  Instruction &Merged;
  RecordEditor Editor;
  SmallPtrSet<const Instruction *, 1> Nothing;
  PathMerger Paths;
};

} // namespace

/// The records in front of each of \p Instructions that assign a variable.
template <typename RangeT>
static SmallVector<DbgVariableRecord *> recordsOf(RangeT &&Instructions) {
  SmallVector<DbgVariableRecord *> Records;
  for (Instruction &I : Instructions)
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Record.isDbgValue() || Record.isDbgAssign())
        Records.push_back(&Record);
  return Records;
}

static void note(Variables &Found, ArrayRef<DbgVariableRecord *> Records) {
  for (DbgVariableRecord *Record : Records)
    Found[DebugVariable(Record)] = Record;
}

/// Whether a debugger that stops at \p I offers the variable of \p Record.
static bool isInScope(const DbgVariableRecord &Record, const Instruction &I) {
  const DILocation *Frame = I.getDebugLoc();
  while (Frame && Frame->getInlinedAt() != Record.getDebugLoc().getInlinedAt())
    Frame = Frame->getInlinedAt();
  const DIScope *Home =
      Record.getVariable()->getScope()->getNonLexicalBlockFileScope();
  for (const DIScope *Scope = Frame ? Frame->getScope() : nullptr;
       isa_and_nonnull<DILocalScope>(Scope); Scope = Scope->getScope())
    if (Scope == Home)
      return true;
  return false;
}

/// The last record in front of \p I for any of the bits of \p Sample.
static const DbgVariableRecord *lastRecord(const Instruction &I,
                                           const DbgVariableRecord &Sample) {
  for (const DbgRecord &Any : reverse(I.getDbgRecordRange()))
    if (const auto *Record = dyn_cast<DbgVariableRecord>(&Any))
      if (Record->getVariable() == Sample.getVariable() &&
          DebugVariableAggregate(Record) == DebugVariableAggregate(&Sample) &&
          Record->getExpression()->fragmentsOverlap(Sample.getExpression()))
        return Record;
  return nullptr;
}

/// The one record for the bits of \p Sample that holds at \p Position.
static const DbgVariableRecord *
reachingRecord(const Instruction &Position, const DbgVariableRecord &Sample) {
  const DbgVariableRecord *Found = nullptr;
  SmallVector<const Instruction *, 8> Pending{&Position};
  SmallPtrSet<const BasicBlock *, 8> Seen;
  for (unsigned Budget = MaxSearch; !Pending.empty(); --Budget) {
    const Instruction *I = Pending.pop_back_val();
    const DbgVariableRecord *Record = lastRecord(*I, Sample);
    if (!Budget || (Record && Found && Record != Found))
      return nullptr;
    if (Record)
      Found = Record;
    else if (I->getPrevNode())
      Pending.push_back(I->getPrevNode());
    else if (I->getParent()->isEntryBlock())
      return nullptr;
    else
      for (const BasicBlock *From : predecessors(I->getParent()))
        if (Seen.insert(From).second)
          Pending.push_back(From->getTerminator());
  }
  return Found && Found->getFragment() == Sample.getFragment() ? Found
                                                               : nullptr;
}

Term RecordMover::valueAt(const Instruction &I,
                          const DbgVariableRecord &Sample) {
  const DbgVariableRecord *Record = reachingRecord(I, Sample);
  if (!Record)
    return nullptr;
  return Editor.read(*Record, [&](const Value *V) { return Editor.leaf(V); });
}

Term RecordMover::valueAtJoin(const DbgVariableRecord &Sample) {
  auto OnEdge = [&](const BasicBlock &From) {
    return valueAt(*From.getTerminator(), Sample);
  };
  return Paths.merge(*Merged.getParent(), OnEdge, &Merged);
}

/// Adds a record that says \p T of the variable of \p Sample.
void RecordMover::describe(const DbgVariableRecord &Sample, Term T,
                           BasicBlock::iterator Position, bool IsAssignment) {
  DbgVariableRecord *Record =
      IsAssignment
          ? Sample.clone()
          : new DbgVariableRecord(Sample.getRawLocation(), Sample.getVariable(),
                                  Sample.getExpression(), Sample.getDebugLoc());
  Position->getParent()->insertDbgRecordBefore(Record, Position);
  Editor.write(*Record, T);
}

void RecordMover::hoist(ArrayRef<Instruction *> Copies) {
  SmallDenseMap<const BasicBlock *, std::pair<Instruction *, Variables>> Arms;
  Variables Assigned;
  for (Instruction *I : Copies) {
    auto Records = recordsOf(
        make_range(I->getParent()->begin(), std::next(I->getIterator())));
    note(Assigned, Records);
    Arms[I->getParent()].first = I;
    note(Arms[I->getParent()].second, Records);
  }
  for (auto [Variable, Sample] : Assigned) {
    if (!isInScope(*Sample, Merged))
      continue;
    Term T = Paths.anticipate(*Merged.getParent(), [&](const BasicBlock &Arm) {
      return valueAt(*Arms[&Arm].first, *Sample);
    });
    // An arm that does not assign the variable goes on with the old value.
    for (Instruction *I : Copies)
      if (!Arms[I->getParent()].second.contains(Variable))
        describe(*Sample, valueAt(*I, *Sample),
                 I->getParent()->getFirstInsertionPt());
    describe(*Sample, T, Merged.getIterator());
  }
}

void RecordMover::sink(ArrayRef<Instruction *> Copies) {
  SmallVector<DbgVariableRecord *> Trailing;
  for (Instruction *I : Copies)
    append_range(Trailing, recordsOf(make_range(std::next(I->getIterator()),
                                                I->getParent()->end())));
  Variables After;
  note(After, Trailing);
  Instruction &Next = *Merged.getNextNode();
  for (auto [Variable, Sample] : reverse(After)) {
    // An assignment stays one if the merged store makes it on every path.
    bool IsAssignment = Sample->isDbgAssign() &&
                        isa_and_nonnull<AllocaInst>(Sample->getAddress()) &&
                        all_of(Copies, [&](Instruction *I) {
                          auto *Last = reachingRecord(
                              *I->getParent()->getTerminator(), *Sample);
                          return Last && Last->isDbgAssign() &&
                                 Last->getAssignID() == Sample->getAssignID();
                        });
    const DbgVariableRecord *Own = lastRecord(Next, *Sample);
    if (Own && Own->getFragment() == Sample->getFragment() && !IsAssignment)
      continue;
    BasicBlock::iterator Head = Next.getIterator();
    Head.setHeadBit(true);
    describe(*Sample, valueAtJoin(*Sample), Head, IsAssignment);
  }
  for (DbgVariableRecord *Record : Trailing)
    Record->eraseFromParent();

  Variables Before;
  for (Instruction *I : Copies) {
    auto Start = I->getIterator();
    for (unsigned N = 0; N < MaxNearby && Start->getPrevNode(); ++N)
      --Start;
    note(Before, recordsOf(make_range(Start, std::next(I->getIterator()))));
  }
  note(Before, recordsOf(make_range(Next.getIterator(),
                                    std::next(Next.getIterator()))));
  for (auto [Variable, Sample] : Before)
    if (isInScope(*Sample, Merged))
      if (Term T = valueAtJoin(*Sample))
        describe(*Sample, T, Merged.getIterator());
}

/// Whether a backtrace can show the variables at \p I.
static bool isObservable(const Instruction &I) {
  const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  return I.getDebugLoc() && isa<CallBase>(I) &&
         (!Intrinsic ||
          (I.mayHaveSideEffects() && !Intrinsic->isAssumeLikeIntrinsic()));
}

/// Gives \p Merged the location, flags and metadata of all of \p Copies.
static void combine(Instruction &Merged, ArrayRef<Instruction *> Copies) {
  setMergedLocation(Merged, Copies);
  Merged.mergeDIAssignID(Copies);
  for (const Instruction *I : Copies) {
    combineMetadataForCSE(&Merged, I, /*DoesKMove=*/true);
    Merged.andIRFlags(I);
    if (auto *Call = dyn_cast<CallBase>(&Merged))
      Call->tryIntersectAttributes(cast<CallBase>(I));
  }
}

void moveInstruction(Instruction &I, BasicBlock::iterator Position,
                     const DominatorTree &Dominators) {
  SmallVector<DbgVariableRecord *, 4> Records;
  BasicBlock &From = *I.getParent();
  I.moveBefore(*Position->getParent(), Position);
  setMovedLocation(I, From);
  findDbgUsers(&I, Records);
  for (DbgVariableRecord *Record : Records) {
    if (Dominators.dominates(&I, Record->getInstruction()))
      continue;
    if (Record->isDbgAssign() && Record->getAddress() == &I)
      Record->setKillAddress();
    RecordEditor Editor(I.getDataLayout());
    Editor.write(*Record, Editor.read(*Record, [&](const Value *V) {
      return Editor.expand(V, [&](const Instruction &Operand) {
        return Dominators.dominates(&Operand, Record->getInstruction());
      });
    }));
  }
}

void hoistCommon(ArrayRef<Instruction *> Copies,
                 const DominatorTree &Dominators) {
  BasicBlock &Fork = *Copies.front()->getParent()->getUniquePredecessor();
  Instruction &Merged = *Copies.front()->clone();
  Merged.insertBefore(Fork.getTerminator()->getIterator());
  Merged.takeName(Copies.front());
  combine(Merged, Copies);
  if (isObservable(Merged))
    RecordMover(Merged, Dominators).hoist(Copies);
  for (Instruction *I : Copies) {
    I->replaceAllUsesWith(&Merged);
    I->eraseFromParent();
  }
}

Instruction &sinkCommon(ArrayRef<Instruction *> Copies,
                        ArrayRef<Value *> Operands, BasicBlock &Join,
                        const DominatorTree &Dominators) {
  Instruction &Merged = *Copies.front()->clone();
  for (auto [Slot, Operand] : zip_equal(Merged.operands(), Operands))
    Slot = Operand;
  Merged.insertInto(&Join, Join.getFirstInsertionPt());
  combine(Merged, Copies);
  if (!Copies.front()->use_empty()) {
    auto *Phi = cast<PHINode>(Copies.front()->user_back());
    Merged.takeName(Phi);
    Phi->replaceAllUsesWith(&Merged);
    Phi->eraseFromParent();
  }
  if (isObservable(Merged) || Merged.hasMetadata(LLVMContext::MD_DIAssignID)) {
    // Their records all move behind the merged one.
    for (Instruction *I : Copies)
      I->replaceAllUsesWith(&Merged);
    RecordMover(Merged, Dominators).sink(Copies);
  }
  eraseInstructions(Copies);
  return Merged;
}

} // namespace salvor
