//===- MachineState.h - Executing instructions on terms ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_MACHINESTATE_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_MACHINESTATE_H

#include "CodeGen/Analysis/MachineMemory.h"

namespace salvor {

/// A place's new content. A content that is narrower than its place gives the
/// low bits.
struct Change {
  Position At;
  MachineLocation Where;
  Term Content;
};

/// What an instruction accesses.
struct Access {
  Term Address = nullptr;
  /// The register from which the address is a constant distance, if any.
  MachineLocation Base = NoLocation;
};

/// The contents of all places, stepped from instruction to instruction. The
/// target reads all that an instruction reads before it writes.
class State {
public:
  State(const Code &Function, const MachineLocations &Layout, Target &Processor,
        Memory &Heap, TermContext &Terms);

  TermContext &terms() { return Terms; }

  /// Applies an instruction to \p Contents, and appends to \p Log.
  void step(unsigned Instruction, llvm::MutableArrayRef<Term> Contents,
            std::vector<Change> &Log);

  /// The address that \p Instruction last loaded from or, for a call, went to.
  Term addressUsedBy(unsigned Instruction) const { return Used[Instruction]; }

  /// All bits of \p Register.
  Term read(llvm::MCRegister Register);
  /// As many of its low bits as are known, for copying them.
  Term readKnown(llvm::MCRegister Register);
  /// Sets the whole place of \p Register. An unknown \p Content is opaque.
  void write(llvm::MCRegister Register, Term Content);
  /// What the whole place of \p Register holds, if anything is known.
  Term contentOf(llvm::MCRegister Register) const;
  /// Notes that the instruction leaves \p Register alone, though it defines it.
  void keep(llvm::MCRegister Register);
  /// Gives \p Register an opaque value, unless the instruction has set it.
  void clobber(llvm::MCRegister Register);

  Term flags() const { return Contents[Layout.flags()]; }
  void setFlags(Term Flags) { define(Layout.flags(), Flags); }

  Term load(Access From, unsigned Width);
  Term loadKnown(Access From, unsigned Width);
  /// \p Value may be unknown, or narrower than \p Width.
  void store(Access To, Term Value, unsigned Width);
  /// Notes that the instruction changes no memory that is followed.
  void keepMemory() { markDefined(Layout.memory()); }
  /// Whether \p Register is known or meant to hold an address in the frame.
  bool pointsToFrame(llvm::MCRegister Register) const;
  void forgetSlots();
  /// Notes that a debugger can no longer find the frame.
  void leaveFrame() { define(Layout.frame(), nullptr); }

private:
  void set(MachineLocation P, Term Content, Position At);
  void define(MachineLocation P, Term Content);
  void markDefined(MachineLocation P) { Defined |= uint64_t(1) << P; }
  bool isDefined(MachineLocation P) const { return Defined >> P & 1; }
  MachineLocation placeOf(llvm::MCRegister Register) const;
  Term result(MachineLocation P, unsigned Width);
  Term widen(Term Known, unsigned Width, MachineLocation P);
  bool mayHitAnySlot(Access At) const;
  void storeToSlot(MachineLocation P, int64_t Offset, Term Value);
  void awaitJump();
  void enterCall(const llvm::MachineInstr &MI);
  void enterTailCall();
  void clobberRest(const llvm::MachineInstr &MI);
  void finishPrologue();

  const Code &Function;
  const MachineLocations &Layout;
  Target &Processor;
  Memory &Heap;
  TermContext &Terms;
  std::vector<Term> Used;

  unsigned Current = 0;
  llvm::MutableArrayRef<Term> Contents;
  std::vector<Change> *Log = nullptr;
  /// The places, slots aside, that the current instruction has accounted for.
  uint64_t Defined = 0;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_MACHINESTATE_H
