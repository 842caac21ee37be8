//===- DecisionDiagram.h - Binary decision diagrams -------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TERM_DECISIONDIAGRAM_H
#define SALVOR_LIB_TERM_DECISIONDIAGRAM_H

#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace salvor {

/// Boolean functions in canonical form, so equal functions are the same Node.
class DecisionDiagram {
public:
  using Node = unsigned;
  static constexpr Node False = 0, True = 1;

  /// After \p MaxSteps steps, isExhausted() holds and all results are invalid.
  explicit DecisionDiagram(unsigned MaxSteps) : RemainingSteps(MaxSteps) {}

  /// A new input. One with a greater \p Priority is tested earlier.
  Node createVariable(unsigned Priority);

  Node makeSelect(Node Condition, Node IfTrue, Node IfFalse);
  Node makeNot(Node A) { return makeSelect(A, False, True); }
  Node makeAnd(Node A, Node B) { return makeSelect(A, B, False); }
  Node makeOr(Node A, Node B) { return makeSelect(A, True, B); }
  Node makeXor(Node A, Node B) { return makeSelect(A, makeNot(B), B); }

  bool isExhausted() const { return !RemainingSteps; }

private:
  /// The level of the tested variable, and the functions if it is 1 and 0.
  using Branch = std::tuple<uint64_t, Node, Node>;

  Node getNode(uint64_t Level, Node High, Node Low);

  /// The two constants have level 0.
  std::vector<Branch> Branches = std::vector<Branch>(2);
  llvm::DenseMap<Branch, Node> Nodes;
  llvm::DenseMap<std::tuple<Node, Node, Node>, Node> Selects;
  unsigned RemainingSteps;
};

} // namespace salvor

#endif // SALVOR_LIB_TERM_DECISIONDIAGRAM_H
