//===- Records.cpp - Markers and notes across a link ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LTO/Records.h"
#include "Equivalence/TrackingRecords.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace salvor {
namespace {

/// A marker, and where it stood.
struct Record {
  /// The instruction, and the index among its records.
  unsigned Before = 0, Index = 0;
  /// Format 1 also has notes of deleted stores, which are skipped.
  bool IsNote = false;
  const DILocalVariable *Variable = nullptr;
  const DIExpression *Expression = nullptr;
  const DILocation *At = nullptr;
  bool HasList = false;
  SmallVector<Value *, 1> Operands = {};
};

class Carrier {
public:
  Carrier(Archive &A, Function &F);

  bool run();

private:
  void takeRecords();
  uint32_t shareFunction();
  void skipNote();
  void transferOperand(Value *&V);
  void putBack(const Record &R);

  Archive &A;
  Function &F;
  /// The instructions, and then the arguments.
  SmallVector<Value *, 64> Values;
  DenseMap<const Value *, unsigned> Numbers;
  SmallVector<Record, 8> Records;
};

} // namespace

Carrier::Carrier(Archive &A, Function &F)
    : A(A), F(F), Values(make_pointer_range(instructions(F))) {
  append_range(Values, make_pointer_range(F.args()));
  if (A.isReading())
    return;
  for (auto [Index, V] : enumerate(Values))
    Numbers[V] = Index + 1;
  takeRecords();
}

void Carrier::takeRecords() {
  for (Instruction &I : instructions(F)) {
    unsigned Index = 0;
    for (DbgRecord &Any : make_early_inc_range(I.getDbgRecordRange())) {
      auto *R = dyn_cast<DbgVariableRecord>(&Any);
      if (R && isMarker(*R->getVariable())) {
        Records.push_back({Numbers[&I] - 1, Index, false, R->getVariable(),
                           R->getExpression(), R->getDebugLoc(),
                           R->hasArgList(), to_vector<1>(R->location_ops())});
        R->eraseFromParent();
      }
      ++Index;
    }
  }
}

/// Numbers the inlined calls of the function, whose identity a record must
/// share. Returns a hash of all that the records refer to.
uint32_t Carrier::shareFunction() {
  SmallVector<uint8_t, 256> Shape;
  SmallPtrSet<const DILocation *, 16> Calls;
  auto Share = [&](const DILocation *At) {
    while (At && (At = At->getInlinedAt()) && Calls.insert(At).second) {
      A.know(At);
      Shape.push_back(At->getLine());
    }
  };
  for (Instruction &I : instructions(F)) {
    Shape.push_back(I.getOpcode());
    Share(I.getDebugLoc());
    for (const DbgRecord &R : I.getDbgRecordRange()) {
      Shape.push_back(0);
      Share(R.getDebugLoc());
    }
    if (const MDNode *Loop = I.getMetadata(LLVMContext::MD_loop))
      for (const Metadata *Property : Loop->operands())
        Share(dyn_cast_if_present<DILocation>(Property));
  }
  return xxh3_64bits(Shape);
}

void Carrier::skipNote() {
  const DILocalVariable *Variable = nullptr;
  A.shared(Variable, [&] {
    unsigned Kind = 0;
    unsigned Levels = 0;
    BitRange Bits;
    const DILocalVariable *Target = nullptr;
    const DILocalScope *Scope = nullptr;
    A(Kind, Variable, Bits, Target, Levels, Scope);
  });
}

void Carrier::transferOperand(Value *&V) {
  unsigned Number = Numbers.lookup(V);
  A(Number);
  if (Number)
    V = Values[Number - 1];
  else
    A.constant(V);
}

void Carrier::putBack(const Record &R) {
  LLVMContext &Context = F.getContext();
  SmallVector<ValueAsMetadata *, 1> Operands;
  for (Value *V : R.Operands)
    Operands.push_back(ValueAsMetadata::get(
        V ? V : PoisonValue::get(Type::getInt1Ty(Context))));
  Metadata *Location = MDNode::get(Context, {});
  if (R.HasList)
    Location = DIArgList::get(Context, Operands);
  else if (!Operands.empty())
    Location = Operands[0];
  auto *New =
      new DbgVariableRecord(Location, const_cast<DILocalVariable *>(R.Variable),
                            const_cast<DIExpression *>(R.Expression), R.At);

  auto *I = cast<Instruction>(Values[R.Before]);
  DbgMarker *Others = I->getParent()->createMarker(I);
  if (R.Index)
    New->insertAfter(
        &*std::next(Others->getDbgRecordRange().begin(), R.Index - 1));
  else
    Others->insertDbgRecord(New, /*InsertAtHead=*/true);
}

bool Carrier::run() {
  uint32_t Shape = shareFunction();
  uint32_t Written = Shape;
  A(Written);
  if (Written != Shape)
    return false;
  SmallDenseMap<unsigned, unsigned> SkippedCounts;
  A.each(Records, [&](Record &R) {
    A(R.Before, R.Index, R.IsNote);
    if (R.IsNote)
      skipNote();
    else
      A(R.Variable);
    A(R.Expression, R.At, R.HasList);
    A.each(R.Operands, [&](Value *&V) { transferOperand(V); });
    if (R.IsNote) {
      SkippedCounts[R.Before]++;
    } else if (A.isReading()) {
      R.Index -= SkippedCounts.lookup(R.Before);
      putBack(R);
    }
  });
  return true;
}

bool transferRecords(Archive &A, Function &F) { return Carrier(A, F).run(); }

} // namespace salvor
