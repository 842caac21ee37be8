//===- Remarks.cpp - Saying why variables are missing ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/Remarks.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

using namespace llvm;

namespace salvor {

constexpr const char *PassName = "salvor";

using Named = DiagnosticInfoOptimizationBase::Argument;

Remarks::Remarks(const Code &Function) : Function(Function) {
  const LLVMContext &Context = Function.function().getFunction().getContext();
  IsEnabled = Context.getLLVMRemarkStreamer() ||
              Context.getDiagHandlerPtr()->isMissedOptRemarkEnabled(PassName);
}

void Remarks::add(const DILocalVariable &Variable, Interval Gap,
                  StringRef Reason) {
  if (!IsEnabled || Reason.empty())
    return;
  Extent &E = Gaps.try_emplace({&Variable, Reason}, Extent{Gap.Begin / 2})
                  .first->second;
  E.Count += ((Gap.End + 1) / 2) - (Gap.Begin / 2);
}

void Remarks::emit() const {
  LLVMContext &Context = Function.function().getFunction().getContext();
  for (const auto &[Key, E] : Gaps) {
    auto [Variable, Reason] = Key;
    const MachineInstr &MI = *Function.instructions()[E.First];
    DebugLoc At = MI.getDebugLoc();
    if (!At || !At.getLine())
      At = DILocation::get(Context, Variable->getLine(), 0,
                           Variable->getScope());
    Context.diagnose(MachineOptimizationRemarkMissed(PassName, "Unavailable",
                                                     At, MI.getParent())
                     << "'" << Named("Variable", Variable->getName())
                     << "' is unavailable at " << Named("Instructions", E.Count)
                     << (E.Count == 1 ? " instruction" : " instructions")
                     << " from here: " << Named("Reason", Reason));
  }
}

} // namespace salvor
