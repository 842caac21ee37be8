//===- AArch64Opcodes.h - What kind of instruction an opcode is -*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM does not install its AArch64 opcode numbers, so opcodes are told by
// name.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_TARGET_AARCH64_AARCH64OPCODES_H
#define SALVOR_LIB_CODEGEN_TARGET_AARCH64_AARCH64OPCODES_H

#include "salvor/Term/Term.h"

namespace salvor {

/// The meaning of an opcode, and the form of its last operands.
struct AArch64Opcode {
  enum Kind : uint8_t {
    Unknown,
    Move,
    /// An or of two vector registers, which copies if they are the same.
    VectorOr,
    /// A float or a vector that is zero, unless it has an operand that is not.
    Zero,
    FloatConstant,
    /// movz, movn and movk.
    MoveWide,
    InsertWide,
    /// Operation from Width bits to ResultWidth bits.
    Convert,
    Add,
    Logic,
    /// Operation on two registers. A shift's count is masked.
    Binary,
    /// The factors are extended by Operation.
    MultiplyAdd,
    /// ubfm and sbfm, by Operation.
    ExtractField,
    InsertField,
    /// The second choice goes through Operation.
    Select,
    FloatCompare,
    /// Width bits of memory, which Operation extends.
    Load,
    Store,
    Call,
    JumpIf,
    JumpIfZero,
    JumpIfBitClear,
  };

  enum Shape : uint8_t {
    Immediate,
    ShiftedRegister,
    ExtendedRegister,
    // How an address goes on after its base.
    Offset,
    Indexed,
    PreIncrement,
    PostIncrement,
  };

  Kind What = Unknown;
  Op Operation = Op::Constant;
  /// Whether the last input, or the condition, is negated or inverted.
  bool IsNegated = false;
  bool SetsFlags = false;
  uint16_t Width = 0;
  uint16_t ResultWidth = 0;
  Shape Form = Immediate;
  /// For a load or a store, how many registers it moves and the unit of its
  /// offset in bytes.
  uint8_t Count = 1, Scale = 1;
};

/// Decodes a name such as ADDWri or LDRSBXroW.
AArch64Opcode decodeAArch64Opcode(llvm::StringRef Name);

/// The mask that a logical instruction of \p Width bits has as \p Encoded.
uint64_t decodeAArch64Mask(uint64_t Encoded, unsigned Width);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_TARGET_AARCH64_AARCH64OPCODES_H
