//===- X86Opcodes.h - What kind of instruction an opcode is -----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM does not install its x86 opcode numbers, so opcodes are told by name.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_TARGET_X86_X86OPCODES_H
#define SALVOR_LIB_CODEGEN_TARGET_X86_X86OPCODES_H

#include "salvor/Term/Term.h"

namespace salvor {

/// The meaning of an opcode, apart from where its operands are.
struct X86Opcode {
  enum Kind : uint8_t {
    Unknown,
    Move,
    /// Operation from Width bits to ResultWidth bits.
    Convert,
    Address,
    /// Operation on the low Width bits of two operands.
    Binary,
    Subtract,
    Compare,
    FloatCompare,
    Test,
    Increment,
    Decrement,
    Negate,
    Not,
    /// Operation, with the count masked. Or stands for a left rotation.
    Shift,
    Divide,
    /// cdq and cqo.
    SpreadSign,
    SetIf,
    MoveIf,
    JumpIf,
    Push,
    Pop,
    ZeroUpper,
    HiddenCall,
  };

  Kind What = Unknown;
  Op Operation = Op::Constant;
  uint16_t Width = 0;
  uint16_t ResultWidth = 0;
};

/// Decodes a name such as ADD32ri or VMULSDrm.
X86Opcode decodeX86Opcode(llvm::StringRef Name);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_TARGET_X86_X86OPCODES_H
