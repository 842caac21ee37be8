//===- Decoder.h - What the audit needs of x86-64 code ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_DECODER_H
#define SALVOR_LIB_AUDIT_DECODER_H

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <vector>

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace salvor::audit {

/// One machine instruction.
struct Operation {
  uint64_t Address = 0;
  unsigned Size = 0;
  bool IsCall = false, IsJump = false, Stores = false;
  /// Whether it does the same at any address.
  bool IsMovable = false;
  /// Where a direct call or jump goes.
  std::optional<uint64_t> Target;
  /// The displacement of a memory operand that is based on the frame pointer.
  std::optional<int64_t> Slot;

  /// Returns the address of the next instruction.
  uint64_t end() const { return Address + Size; }
};

/// Returns the instructions of \p Code, which lies at \p Address, up to the
/// first that is not valid.
std::vector<Operation> decode(llvm::ArrayRef<uint8_t> Code, uint64_t Address);

/// Returns LLVM's description of the processor.
const llvm::MCSubtargetInfo &getSubtarget();

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_DECODER_H
