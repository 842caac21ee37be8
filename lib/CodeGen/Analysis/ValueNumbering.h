//===- ValueNumbering.h - Numbering the values of machine code --*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_VALUENUMBERING_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_VALUENUMBERING_H

#include "CodeGen/Analysis/MachineValueTable.h"

namespace salvor {

/// Fills a History in.
class ValueNumbering {
public:
  explicit ValueNumbering(MachineValueTable &Result);

  void run();

private:
  /// What a place holds on entry to a block, in terms of its inputs.
  struct Rule {
    enum Kind : uint8_t {
      /// The low Width bits are the same on all edges.
      Same,
      /// They equal those of Leader, whose rule is Fresh.
      Follows,
      Fresh,
      Unknown,
    };

    Kind What = Same;
    /// Zero for all the bits.
    uint16_t Width = 0;
    MachineLocation Leader = NoLocation;
  };

  /// What is assumed of a header's back edges, and what the
  /// forward edges gave in the last pass.
  struct Loop {
    std::vector<Rule> Rules;
    std::vector<Term> Forward;
  };

  /// The contents of all places, for each edge.
  using Inputs = llvm::ArrayRef<llvm::ArrayRef<Term>>;
  /// The places with the rule Fresh, by the low bits of two of their inputs.
  using Leaders =
      llvm::SmallDenseMap<std::pair<Term, Term>, MachineLocation, 16>;

  void runPass();
  void enterFunction();
  void enterBlock(unsigned Block);
  void enterLoop(unsigned Header, Loop &L);
  void nameDebugPhis(unsigned Block);
  void runBlock(unsigned Block);
  unsigned agreedWidth(Inputs Edges, MachineLocation P,
                       MachineLocation Other) const;
  Rule chooseRule(Inputs Edges, MachineLocation P, Leaders &Known) const;
  Term apply(Rule R, unsigned Block, MachineLocation P, Term First);
  bool reviseRules(unsigned Header);
  void recordStays();

  MachineValueTable &Result;
  const Code &Function;
  const MachineLocations &Layout;
  TermContext &Terms;
  std::vector<Term> Contents;
  /// The changes of the last pass, and each block's part of them.
  std::vector<Change> Log;
  std::vector<std::pair<unsigned, unsigned>> LogOfBlock;
  llvm::MapVector<unsigned, Loop> Loops;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_VALUENUMBERING_H
