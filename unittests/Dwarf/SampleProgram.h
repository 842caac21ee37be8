//===- SampleProgram.h - A program with hand-made DWARF ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UNITTESTS_DWARF_SAMPLEPROGRAM_H
#define SALVOR_UNITTESTS_DWARF_SAMPLEPROGRAM_H

#include "Dwarf/Machine.h"
#include "salvor/Dwarf/Expression.h"

namespace salvor {

/// A member of a structure, or the whole of a scalar variable.
struct Member {
  unsigned Offset;
  unsigned Width;
  bool IsFloat = false;
};

/// Writes x86-64 assembly in which main() calls observe() once for each
/// machine state. All the variables belong to observe().
class SampleProgram {
public:
  /// Adds a variable of \p Width bits, and returns its name.
  std::string addVariable(unsigned Width, llvm::ArrayRef<Member> Members,
                          const DwarfExpression &Location);
  /// Adds a call that is made in \p State.
  void addCall(TermContext &Terms, const Machine &State);

  void write(llvm::raw_ostream &OS) const;

private:
  unsigned NumVariables = 0;
  unsigned NumCalls = 0;
  std::string Code;
  std::string Data;
  std::string Types;
  std::string Variables;
  std::string CallSites;
};

} // namespace salvor

#endif // SALVOR_UNITTESTS_DWARF_SAMPLEPROGRAM_H
