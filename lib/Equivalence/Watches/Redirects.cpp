//===- Redirects.cpp - Records that were moved to another value -----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/Watches/Redirects.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

static void
forEachRecordOfPhi(Function &F,
                   function_ref<void(PHINode &, DbgVariableRecord &)> Visit) {
  SmallVector<DbgVariableRecord *, 8> Records;
  for (BasicBlock &BB : F) {
    for (PHINode &Phi : BB.phis()) {
      Records.clear();
      findDbgUsers(&Phi, Records);
      for (DbgVariableRecord *R : Records)
        Visit(Phi, *R);
    }
  }
}

void flagAsRedirected(DbgVariableRecord &R) {
  const DILocation *At = R.getDebugLoc();
  R.setDebugLoc(DILocation::get(At->getContext(), At->getLine(),
                                At->getColumn(), At->getScope(),
                                At->getInlinedAt(), /*ImplicitCode=*/true));
}

void InductionWatch::begin(Function &F) {
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
      if (!R.hasArgList() && R.getExpression()->getNumElements() &&
          isa_and_present<Instruction>(R.getVariableLocationOp(0)))
        Records.try_emplace(
            &R, Watched{R.getExpression(), R.getVariableLocationOp(0)});
}

void InductionWatch::end(Function &F) {
  if (Records.empty())
    return;
  forEachRecordOfPhi(F, [&](PHINode &Phi, DbgVariableRecord &R) {
    auto It = Records.find(&R);
    // A phi with one value only passes it out of a loop.
    if (It != Records.end() && It->second.Expression == R.getExpression() &&
        It->second.Operand != R.getVariableLocationOp(0) &&
        !Phi.hasConstantValue())
      flagAsRedirected(R);
  });
  Records.clear();
}

} // namespace salvor
