//===- FakeUses.h - Uses that stop the optimizer from deleting --*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pin is an llvm.fake.use of an anchor. It only keeps the choice open: all
// pins are taken out after the optimizer, and what is not needed then is
// deleted. Loops that may be vectorized have none inside them.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_FAKEUSES_H
#define SALVOR_LIB_KEEPVARIABLES_FAKEUSES_H

#include "Equivalence/TrackedModule.h"
#include "KeepVariables/Selection.h"
#include "SourceModel/FunctionModelBuilder.h"
#include "llvm/IR/PassManager.h"

namespace salvor {

/// Adds a use of \p V in front of \p Before that leaves no instruction.
llvm::CallInst &addFakeUse(llvm::Value &V, llvm::BasicBlock::iterator Before);

/// Reads the variables of an unoptimized function at their joins and after its
/// loops, so that they get phis though the program has no more use for them.
void pinJoins(ModuleModel::Entry &Function, SourceSites &Sites);

/// Pins the other anchors of that function, once they have markers.
void pinAll(llvm::Function &F, const TrackedModule &Sources);

/// Replaces the pins of \p F by one for each anchor that a marker now names.
/// The inliner does not copy pins, and may have made loops that must have none.
void pinMarked(llvm::Function &F, const TrackedModule &Sources,
               const Selection &Which);

void removePins(llvm::Function &F);

/// While fake uses are pure, attribute inference finds a function as pure as it
/// is without them. Tail recursion elimination moves only pure calls.
void setFakeUsesPure(llvm::Module &M, bool ArePure);

/// Stops the calls of \p F from being merged with those of other lines.
void keepCallsApart(llvm::Function &F);
/// Undoes that for calls that have been inlined into \p F.
void allowMerging(llvm::Function &F);

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_FAKEUSES_H
