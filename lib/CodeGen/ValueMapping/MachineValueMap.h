//===- MachineValueMap.h ----------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_VALUEMAPPING_MACHINEVALUEMAP_H
#define SALVOR_LIB_CODEGEN_VALUEMAPPING_MACHINEVALUEMAP_H

#include "CodeGen/Analysis/MachineSymbols.h"
#include "CodeGen/ValueMapping/References.h"
#include "llvm/ADT/MapVector.h"

namespace salvor {

/// Gives machine records their values. Where instruction selection has lost an
/// operand, the value is lifted from the IR down to values that it has not.
class MachineValueMap {
public:
  MachineValueMap(MachineValueTable &Machine, const Origins &Original,
                  LocationSolver &Finder);

  llvm::ArrayRef<MachineRecord> records() const { return Operands.records(); }

  /// The value that \p R gives to its fragment, which has \p Width bits. The
  /// result may be narrower or wider.
  Term valueOf(const MachineRecord &R, unsigned Width);

  /// Where \p R takes effect. Instruction selection may put it right behind
  /// its operand, even if a call lies between the two, or behind a later call.
  Point pointOf(const MachineRecord &R) const;
  /// Instruction selection waits for an operand from outside the block, and
  /// says that it is lost only at the next record. This is how early \p R may
  /// belong.
  std::optional<Point> earliestPointOf(const MachineRecord &R) const;

  /// The machine's term for the latest instance of \p V. An operation is taken
  /// from the IR if its operands have terms.
  Term valueOf(const llvm::Value &V, unsigned Depth = 0);

  /// The same for a value that a handle has followed to \p V.
  Term valueOfNamed(const llvm::Value &V);

  /// How often the loop at \p Header has gone round.
  Term countOf(const llvm::BasicBlock &Header) const;
  /// The argument whose value is \p T, if any.
  const llvm::Argument *argumentAt(Term T) const;

private:
  /// The values that the records of the IR give to one fragment.
  struct Choice {
    llvm::SmallVector<const OriginalRecord *, 2> Unread;
    llvm::SmallPtrSet<Term, 2> Values;
  };

  /// Whether \p Value has one of the anchors that only the bridge makes.
  bool has(Term Value, Origin Kind) const {
    return anySubterm(
        Value, [&](Term T) { return hasOrigin(T, Kind); }, FirstOwnTerm);
  }
  /// Whether all that \p Value is computed from is somewhere in the machine.
  bool isPlaced(Term Value) const { return !has(Value, Origin::Unplaced); }
  static bool isAddedMask(const llvm::Value &V);
  Term valueIn(MachineLocation P, unsigned Shift, unsigned Width,
               llvm::function_ref<Term(MachineLocation)> ContentOf) const;
  Term linkHalves(const llvm::Value &V, Term Lifted);
  void linkArguments();
  void useLinks();
  void indexAccesses();
  bool keepsOperands(const MachineRecord &R, const OriginalRecord &From) const;
  unsigned callNear(Point At, const llvm::DILocation *Location) const;
  bool anyLater(const OriginalRecord &From,
                llvm::function_ref<bool(unsigned)> Test) const;
  bool standsWhereItDid(const MachineRecord &R,
                        const OriginalRecord &From) const;
  Term readOriginal(const MachineRecord &R, const OriginalRecord &From,
                    unsigned Width);
  Term readAsItIs(const MachineRecord &R, unsigned Width);
  bool isChoice(const MachineRecord &R, Term Value, unsigned Width);
  Term readPlaced(const MachineRecord &R, unsigned Width);
  Term valueOfPhi(const llvm::PHINode &Phi, unsigned Width, unsigned Depth);
  Term valueOfDispatch(const llvm::PHINode &Phi, unsigned Width,
                       unsigned Depth);
  Term valueOfDynamicAlloca(const llvm::AllocaInst &Alloca);
  Term valueOfStoredPhi(const llvm::LoadInst &Load, unsigned Width);
  Term inputOf(const llvm::PHINode &Phi, unsigned From, unsigned Depth);
  bool isLiveInto(MachineLocation P, unsigned Block) const;
  unsigned instructionOf(const llvm::Instruction &I);
  Term valueOfAccess(const llvm::Instruction &I, unsigned Width,
                     unsigned Depth);

  MachineValueTable &Machine;
  /// The terms of the machine code, which can be huge, come before this one.
  unsigned FirstOwnTerm;
  const Origins &Original;
  const llvm::DataLayout &Layout;
  References Operands;
  /// For each original record, whether a machine record is left of it.
  llvm::BitVector Survives;
  /// The records that may have been put behind a later one.
  llvm::SmallPtrSet<const llvm::MachineInstr *, 4> Overtaken;
  /// Variables with a faulty record that cannot be told from their others.
  llvm::DenseSet<
      std::pair<const llvm::DILocalVariable *, const llvm::DILocation *>>
      Doubted;
  llvm::DenseMap<llvm::DebugVariable, Choice> Choices;
  /// The operation of the IR that a machine value is known to be.
  llvm::DenseMap<Term, Term> Meanings;
  LocationSolver &Finder;
  ValueAvailabilityIndex &Facts;
  std::deque<SSAVariable> Dispatches;
  unsigned NumUnplaced = 0;
  /// See addWaymark().
  llvm::DenseMap<const llvm::Metadata *, llvm::SmallVector<Point, 1>> Waymarks;
  llvm::DenseMap<const llvm::Value *, Term> Known;
  /// The blocks at which edges join, by the IR block that they began as.
  llvm::DenseMap<const llvm::BasicBlock *, llvm::SmallVector<unsigned, 1>>
      JoinsOf;
  /// An operand of a machine record that names the value.
  llvm::MapVector<const llvm::Value *, const llvm::MachineOperand *> Named;
  /// The machine instruction that loads through a pointer, or calls from a
  /// location, in an IR block. It is None if several do.
  llvm::DenseMap<std::pair<const void *, const llvm::BasicBlock *>, unsigned>
      Accesses;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_VALUEMAPPING_MACHINEVALUEMAP_H
