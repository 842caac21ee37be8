//===- Target.h - What differs between processors ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_MACHINE_TARGET_H
#define SALVOR_LIB_MACHINE_TARGET_H

#include "salvor/Term/Term.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace salvor {

class State;

/// Something that holds a value: a register, a stack slot, or one of the
/// places that Places names. The registers come first.
using MachineLocation = unsigned;

constexpr MachineLocation NoLocation = ~0U;

/// A register with all its subregisters.
struct RegisterPlace {
  llvm::MCRegister Register;
  unsigned DwarfNumber;
  unsigned Width;
  /// How many of its bits are left during a call that preserves Register.
  unsigned SavedWidth = Width;
};

/// The bits of a place that a register names.
struct RegisterPart {
  MachineLocation Whole = NoLocation;
  uint16_t Offset = 0, Width = 0;
};

/// Where a function finds one of its arguments. One of 64 bits in a register of
/// 32 continues in the next place, as a result does.
struct ArgumentPlace {
  /// Without a register, the argument is on the stack.
  MachineLocation Register = NoLocation;
  /// From the canonical frame address.
  int64_t StackOffset = 0;
  /// The bit of the register at which it starts.
  unsigned Shift = 0;
};

/// The semantics of one architecture.
class Target {
public:
  virtual ~Target() = default;

  /// The registers whose contents are followed. There are at most 60.
  llvm::ArrayRef<RegisterPlace> registers() const { return Registers; }

  /// The place is NoPlace for a register that is not followed.
  RegisterPart partOf(llvm::MCRegister Register) const {
    return Parts[Register.id()];
  }

  MachineLocation stackPointer() const { return StackPointer; }
  llvm::MCRegister flagsRegister() const { return FlagsRegister; }

  /// Whether callers describe \p P at their call sites.
  bool carriesArguments(MachineLocation P) const {
    return ArgumentPlaces >> P & 1;
  }

  /// Applies to \p S what is known of \p MI. Whatever else it defines or
  /// stores to becomes opaque afterwards.
  virtual void execute(const llvm::MachineInstr &MI, State &S) = 0;

  /// The address that the call \p MI goes to.
  virtual Term callee(const llvm::MachineInstr &MI, State &S) = 0;

  /// Whether \p MI, though not a call to LLVM, is emitted as one.
  virtual bool hidesCall(const llvm::MachineInstr &MI) = 0;

  /// Whether \p MI loads two registers, the second from behind the first.
  virtual bool loadsPair(const llvm::MachineInstr &) { return false; }

  /// The condition under which the branch \p MI is taken, given the flags and
  /// the content of the register that is its first operand.
  virtual Term branchCondition(const llvm::MachineInstr &MI, Term Flags,
                               Term Tested, TermContext &Terms) = 0;

  /// The places of the leading arguments of \p F, as far as they are certain.
  virtual llvm::SmallVector<ArgumentPlace>
  argumentPlaces(const llvm::Function &F) const = 0;

  /// Where a call leaves a result of type \p Ty, or NoPlace.
  virtual MachineLocation resultPlace(const llvm::Type &Ty) const = 0;

protected:
  std::vector<RegisterPlace> Registers;
  std::vector<RegisterPart> Parts;
  MachineLocation StackPointer = NoLocation;
  llvm::MCRegister FlagsRegister;
  uint64_t ArgumentPlaces = 0;
};

std::unique_ptr<Target> createX86Target(const llvm::TargetSubtargetInfo &STI);
std::unique_ptr<Target>
createAArch64Target(const llvm::TargetSubtargetInfo &STI);
std::unique_ptr<Target> createArmTarget(const llvm::TargetSubtargetInfo &STI);

} // namespace salvor

#endif // SALVOR_LIB_MACHINE_TARGET_H
