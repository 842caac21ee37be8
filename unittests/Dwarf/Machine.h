//===- Machine.h - A stopped program that holds values ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UNITTESTS_DWARF_MACHINE_H
#define SALVOR_UNITTESTS_DWARF_MACHINE_H

#include "Term/RandomIR.h"
#include <map>

namespace salvor {

/// The registers and memory of an x86-64 program, filled with noise except
/// where a value has been placed.
class Machine {
public:
  Machine(TermContext &Terms, Dice &Random, const llvm::GlobalValue &Global);

  /// Puts \p Value somewhere, and returns a located term for it.
  Term place(const llvm::APInt &Value);

  /// These put \p Value in one kind of place. They give null if none is free.
  Term inRegister(const llvm::APInt &Value);
  Term inVectorRegister(const llvm::APInt &Value, unsigned Offset = 0);
  Term inEntryValue(const llvm::APInt &Value);
  Term onStack(const llvm::APInt &Value, uint64_t Payload = 0);
  Term inGlobal(const llvm::APInt &Value);

  /// The address of the global.
  Term symbol() const { return Symbol; }

  /// By DWARF number.
  std::map<unsigned, llvm::APInt> Registers;
  std::map<unsigned, llvm::APInt> EntryValues;
  /// The bytes from the canonical frame address up.
  std::vector<uint8_t> Stack;
  /// The bytes of the global. The first 8 stand for its own address.
  std::vector<uint8_t> Data = std::vector<uint8_t>(8);
  /// The frames of inlined calls, from the innermost of which variables are
  /// read.
  unsigned InlinedFrames = 0;

  static constexpr unsigned FirstVectorRegister = 17;

private:
  Term claim(Op Kind, llvm::ArrayRef<unsigned> Numbers,
             const llvm::APInt &Value, unsigned Offset);
  unsigned append(std::vector<uint8_t> &Memory, const llvm::APInt &Value);

  TermContext &Terms;
  Dice &Random;
  Term Symbol;
};

/// A new global of \p M.
const llvm::GlobalValue &addGlobal(llvm::Module &M);

/// A located term for \p Root, whose inputs are placed in \p State.
Term locate(TermContext &Terms, RandomIR &IR, const llvm::Value *Root,
            Machine &State);

} // namespace salvor

#endif // SALVOR_UNITTESTS_DWARF_MACHINE_H
