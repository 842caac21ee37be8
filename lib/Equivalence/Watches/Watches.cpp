//===- Watches.cpp - Which pass gets which watch --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/Watches/Watches.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace salvor {

void Watches::begin(StringRef Pass, const Any &Unit,
                    const TrackedModule &Sources) {
  if (const auto *const *Iterated = any_cast<const Loop *>(&Unit)) {
    const Loop &L = **Iterated;
    if (Pass == "LoopRotatePass")
      Active.emplace<RotationWatch>(L);
    else if (Pass == "IndVarSimplifyPass" || Pass == "LoopIdiomRecognizePass")
      Active.emplace<ExitWatch>(L);
    if (Pass == "IndVarSimplifyPass" && L.isInnermost())
      flagUsesAfter(L);
  } else if (const auto *const *Whole = any_cast<const Function *>(&Unit)) {
    auto &F = const_cast<Function &>(**Whole);
    if (is_contained({StringRef("InstCombinePass"), StringRef("BDCEPass"),
                      StringRef("ReassociatePass"),
                      StringRef("CorrelatedValuePropagationPass")},
                     Pass))
      Active.emplace<RewriteWatch>(F, Sources, Pass == "BDCEPass");
    else if (Pass == "SLPVectorizerPass")
      Active.emplace<LaneWatch>(F);
    else if (Pass == "SimplifyCFGPass")
      Active.emplace<SinkWatch>(F, Sources);
    if (Pass == "SimplifyCFGPass")
      Copies.emplace(F, findThreaded(F, Sources));
    else if (Pass == "InstCombinePass")
      Copies.emplace(F, findReassigned(F, Sources));
  }
}

void Watches::end(const Any &Unit, const PreservedAnalyses &Kept) {
  if (!Kept.areAllPreserved())
    visit(makeVisitor([](std::monostate) {},
                      [&](const ExitWatch &Exits) {
                        if (Unit.has_value())
                          Exits.end(*any_cast<const Loop *>(Unit));
                      },
                      [](auto &Other)
                        requires requires { Other.end(); }
                      { Other.end(); }),
                      Active);
  if (Copies && !Kept.areAllPreserved())
    Copies->end();
  Active.emplace<std::monostate>();
  Copies.reset();
}

} // namespace salvor
