//===- ArmOpcodes.h - Kinds of 32-bit Arm instructions ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_TARGET_ARM_ARMOPCODES_H
#define SALVOR_LIB_CODEGEN_TARGET_ARM_ARMOPCODES_H

#include "salvor/Term/Term.h"

namespace salvor {

/// What an opcode of Arm or Thumb does with its inputs, which are its explicit
/// uses other than its condition.
struct ArmOpcode {
  enum Kind : uint8_t {
    Unknown,
    /// Operation on two inputs. Without one, the only input.
    Compute,
    /// Extends the low Width bits of its input by Operation.
    Extend,
    /// Puts its second input above the low half of its first.
    MoveTop,
    MultiplyAdd,
    Compare,
    /// Count registers of Width bits, at a base plus an offset.
    Load,
    Store,
    JumpIf,
    JumpIfZero,
  };

  Kind What = Unknown;
  Op Operation = Op::Constant;
  /// What is done to the first or the last input beforehand.
  bool NegatesFirst = false, NegatesLast = false, InvertsLast = false;
  /// Whether one more input says how the last register is shifted.
  bool IsShifted = false;
  /// What an immediate is multiplied by.
  uint8_t Scale = 1;
  uint8_t Width = 32, Count = 1;
};

/// The meaning of the opcode that LLVM calls \p Name.
ArmOpcode decodeArmOpcode(llvm::StringRef Name);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_TARGET_ARM_ARMOPCODES_H
