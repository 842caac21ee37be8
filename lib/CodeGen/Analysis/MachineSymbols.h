//===- MachineSymbols.h - The anchors of machine values ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An anchor stands for the value that its instruction or block produced the
// last time that it ran. It appears only at positions that its origin
// dominates, because a loop header renames whatever changes in the loop.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_MACHINESYMBOLS_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_MACHINESYMBOLS_H

#include "salvor/Term/Term.h"

namespace salvor {

enum class Origin : uint8_t {
  /// What a place held when the function was entered.
  Entry,
  /// What an instruction left in a place.
  Result,
  /// What an instruction found in a place of which nothing was known.
  Found,
  /// What a place held when a block was entered, or its upper half.
  Join,
  JoinUpper,
  /// The same, if it was undefined on some path.
  Undefined,
  /// How often the loop at a header has gone round since it was entered.
  Count,
  /// The result of whichever copy of a duplicated instruction ran last.
  Copied,
  /// A value of the IR that no machine instruction is known to give.
  Unplaced,
  /// The stack pointer after a prologue that aligns it.
  AlignedStack,
  /// The address of an entry of the constant pool.
  PoolEntry,
  /// Memory after a store. The operands are memory, address and value.
  Store,
  /// Flags after comparing the operands as integers or as floats.
  Compare,
  FloatCompare,
  /// Flags of which only zero and sign are known, from the operand.
  SignAndZero,
};

/// \p Index numbers the instruction, block or pool entry.
inline Term makeAnchor(TermContext &Terms, Origin O, unsigned Width,
                       unsigned Index = 0, unsigned MachineLocation = 0,
                       llvm::ArrayRef<Term> Operands = {}) {
  return Terms.opaque(
      Op::Anchor, Width,
      uint64_t(O) << 56 | uint64_t(MachineLocation) << 32 | Index, Operands);
}

inline bool hasOrigin(Term T, Origin O) {
  return T && T->is(Op::Anchor) && T->payload() >> 56 == uint64_t(O);
}

inline unsigned indexOfOrigin(Term T) { return T->payload(); }

inline unsigned placeOfOrigin(Term T) { return T->payload() >> 32 & 0xffffff; }

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_MACHINESYMBOLS_H
