//===- MachineMemory.h - States of memory -----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A state of memory is an anchor. A call or a join makes one of which nothing
// is known; a store makes one that names the state before it, so a load can be
// traced back past the stores that cannot have changed it. Only addresses
// decide that: a store of another type may well replace the object.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_MACHINEMEMORY_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_MACHINEMEMORY_H

#include "CodeGen/Analysis/MachineCode.h"
#include "CodeGen/Analysis/MachineLocations.h"

namespace salvor {

/// How far back a load is traced.
constexpr unsigned MaxStoresSkipped = 24;

/// Answers what loads yield.
class Memory {
public:
  Memory(const Code &Function, const MachineLocations &Layout,
         TermContext &Terms)
      : Function(Function), Layout(Layout), Terms(Terms) {}

  /// What \p Width bits at \p Address are in \p State.
  Term load(Term State, Term Address, unsigned Width) const;

  /// Whether \p State has the value that \p Access, a load or a store, had.
  bool stillHolds(Term State, Term Access) const;

private:
  Term loadConstant(Term Address, unsigned Width) const;
  bool areDisjoint(Term Store, Term Address, unsigned Width) const;

  const Code &Function;
  const MachineLocations &Layout;
  TermContext &Terms;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_MACHINEMEMORY_H
