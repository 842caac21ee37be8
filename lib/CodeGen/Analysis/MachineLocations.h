//===- MachineLocations.h ---------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_MACHINELOCATIONS_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_MACHINELOCATIONS_H

#include "CodeGen/Analysis/Target.h"

namespace salvor {

/// The attribute of a function that keeps its variables, and the metadata of an
/// alloca that it only stores to, which counts as a slot.
constexpr llvm::StringLiteral KeptMark = "salvor.kept";

/// An address as a term and a constant.
struct Displaced {
  explicit Displaced(Term Address);

  Term Base;
  int64_t Offset = 0;
};

/// Numbers all that holds values in one function. A slot is a stack object
/// whose address the program cannot know: a spill slot or a passed argument.
/// The rest of memory is one place, whose content names a state of memory.
class MachineLocations {
public:
  struct Slot {
    Displaced Address;
    unsigned Size;
  };

  /// At most \p MaxSlots become places.
  MachineLocations(const llvm::MachineFunction &MF, const Target &Processor,
                   TermContext &Terms, unsigned MaxSlots);

  unsigned size() const { return FirstSlot + Slots.size(); }
  unsigned numRegisters() const { return Flags; }
  MachineLocation flags() const { return Flags; }
  MachineLocation memory() const { return Flags + 1; }
  /// Holds the frame address, until a tail call gives the frame up.
  MachineLocation frame() const { return Flags + 2; }
  MachineLocation firstSlot() const { return FirstSlot; }
  const Slot &slot(MachineLocation P) const { return Slots[P - FirstSlot]; }

  /// How many bits \p P holds. A vector register may hold more.
  unsigned widthOf(MachineLocation P) const;

  /// The slots that overlap \p Size bytes at \p Address, as [first, second).
  std::pair<MachineLocation, MachineLocation> slotsAt(Displaced Address,
                                                      unsigned Size) const;

  /// The slot that starts at \p Address, or NoPlace.
  MachineLocation slotAt(Term Address) const;
  /// The place that a register or frame index operand names, or NoPlace.
  MachineLocation placeOf(const llvm::MachineOperand &Operand) const;

  Term addressOf(int FrameIndex) const;
  unsigned addressWidth() const { return FrameAddress->width(); }
  Term frameAddress() const { return FrameAddress; }
  Term stackOnEntry() const;

  /// Whether this is an x86 interrupt handler with an error code. Its prologue
  /// starts with a push that the unwind tables omit, so their frame address is
  /// the stack pointer on entry, and is wrong until that push has run.
  bool hasUndescribedPush() const;
  bool isInFrame(Displaced Address) const {
    return Address.Base == FrameAddress || Address.Base == AlignedStack;
  }

  /// What \p Register holds between prologue and epilogue, if frame objects
  /// are addressed by it or it is a stack pointer that stays put.
  Term frameRegister(MachineLocation Register) const {
    return Body.lookup(Register);
  }

  /// The located term that reads \p P, which holds at least \p Width bits.
  Term read(MachineLocation P, unsigned Width) const;

private:
  const llvm::MachineFunction &MF;
  const Target &Processor;
  TermContext &Terms;
  MachineLocation Flags, FirstSlot;
  Term FrameAddress, AlignedStack;
  bool IsRealigned;
  /// In order of address, without overlaps.
  std::vector<Slot> Slots;
  llvm::SmallDenseMap<MachineLocation, Term, 4> Body;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_MACHINELOCATIONS_H
