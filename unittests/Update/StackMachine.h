//===- StackMachine.h - What gdb makes of a DIExpression --------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UNITTESTS_UPDATE_STACKMACHINE_H
#define SALVOR_UNITTESTS_UPDATE_STACKMACHINE_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class DIExpression;
} // namespace llvm

namespace salvor {

/// Evaluates \p Expression as gdb does after LLVM has emitted it, on entries of
/// \p StackWidth bits. \p Garbage fills the bits above a narrow operand. With
/// \p MasksStick, as on x86, the mask of a narrow operand's sub-register is
/// applied to it and to each full-width operand after it.
llvm::APInt runOnStack(const llvm::DIExpression &Expression,
                       llvm::ArrayRef<llvm::APInt> Operands,
                       unsigned StackWidth, uint64_t Garbage, bool MasksStick);

} // namespace salvor

#endif // SALVOR_UNITTESTS_UPDATE_STACKMACHINE_H
