//===- DecisionDiagram.cpp - Binary decision diagrams ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Term/DecisionDiagram.h"

using namespace llvm;

namespace salvor {

DecisionDiagram::Node DecisionDiagram::getNode(uint64_t Level, Node High,
                                               Node Low) {
  if (High == Low)
    return High;
  auto [It, IsNew] = Nodes.try_emplace({Level, High, Low}, Branches.size());
  if (IsNew)
    Branches.push_back(It->first);
  return It->second;
}

DecisionDiagram::Node DecisionDiagram::createVariable(unsigned Priority) {
  Branches.emplace_back(uint64_t(Priority) << 32 | Branches.size(), True,
                        False);
  return Nodes[Branches.back()] = Branches.size() - 1;
}

DecisionDiagram::Node DecisionDiagram::makeSelect(Node Condition, Node IfTrue,
                                                  Node IfFalse) {
  if (Condition == True || IfTrue == IfFalse)
    return IfTrue;
  if (Condition == False || isExhausted())
    return IfFalse;
  if (IfTrue == True && IfFalse == False)
    return Condition;
  std::tuple Key(Condition, IfTrue, IfFalse);
  if (auto It = Selects.find(Key); It != Selects.end())
    return It->second;
  --RemainingSteps;
  uint64_t Level = 0;
  for (Node Operand : {Condition, IfTrue, IfFalse})
    Level = std::max(Level, std::get<0>(Branches[Operand]));
  auto MakeCofactor = [&](bool Value) {
    auto Restrict = [&](Node Operand) {
      auto [Own, High, Low] = Branches[Operand];
      if (Own != Level)
        return Operand;
      return Value ? High : Low;
    };
    return makeSelect(Restrict(Condition), Restrict(IfTrue), Restrict(IfFalse));
  };
  Node High = MakeCofactor(true);
  Node Result = getNode(Level, High, MakeCofactor(false));
  Selects[Key] = Result;
  return Result;
}

} // namespace salvor
