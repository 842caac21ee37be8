//===- ConstantParameters.cpp - Parameters that are no longer passed ------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A parameter of a static function is a constant if every call passes that one.
//
//===----------------------------------------------------------------------===//

#include "SourceModel/ModuleModel.h"
#include "salvor/Dwarf/Expression.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace salvor {

/// Through how many levels of calls a constant is followed.
constexpr unsigned MaxRounds = 4;

using Calls =
    SmallVector<std::pair<ModuleModel::Entry *, const SourceCall *>, 2>;

/// The constant that \p All pass to \p Callee at \p Index, if there is one.
static Term agreedConstant(const ModuleModel::Entry &Callee, const Calls &All,
                           unsigned Index, TermContext &Terms) {
  Term Agreed = nullptr;
  for (auto [Caller, Call] : All) {
    Term Passed = Call->Arguments[Index];
    auto IndexOf = [&](Term T) {
      const SourceSymbol &A = Caller->Model.getSymbol(T);
      return A.What == SourceSymbol::Argument ? A.Index : None;
    };
    if (Passed && Passed->is(Op::Anchor) && Caller == &Callee &&
        IndexOf(Passed) == Index)
      continue;
    Passed = Terms.rewrite(Passed, [&](Term T) -> std::optional<Term> {
      if (!T->is(Op::Anchor))
        return std::nullopt;
      return Caller->constantParameter(IndexOf(T));
    });
    if (!Passed || !Passed->is(Op::Constant) || (Agreed && Agreed != Passed))
      return nullptr;
    Agreed = Passed;
  }
  return Agreed;
}

void ModuleModel::findConstantParameters(const Module &M) {
  DenseMap<const DISubprogram *, Calls> CallsTo;
  for (const Function &F : M)
    if (Entry *Caller = getModel(F.getSubprogram()))
      for (const SourceCall &Call : Caller->Model.Calls)
        if (Call.IsDefinedHere)
          CallsTo[Call.Callee].emplace_back(Caller, &Call);

  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    for (const Function &F : M) {
      Entry *Callee =
          F.hasLocalLinkage() ? getModel(F.getSubprogram()) : nullptr;
      // Any other use may be, or lead to, a call that is not known.
      if (!Callee || !F.hasNUses(CallsTo[F.getSubprogram()].size()))
        continue;
      Callee->ConstantParameters.resize(F.arg_size());
      for (auto [Index, Value] : enumerate(Callee->ConstantParameters))
        if (!Value)
          Value =
              agreedConstant(*Callee, CallsTo[F.getSubprogram()], Index, Terms);
    }
  }
}

} // namespace salvor
