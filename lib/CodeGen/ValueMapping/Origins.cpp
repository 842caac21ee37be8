//===- Origins.cpp - What machine records were in the IR ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/ValueMapping/Origins.h"
#include "CodeGen/Analysis/MachineCode.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/AssignmentTrackingAnalysis.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace salvor {

Origins::Origins(Function &F, const FunctionVarLocs *Tracked) {
  DenseMap<std::pair<const DILocalVariable *, const DILocation *>, unsigned>
      Latest;
  const DILocation *LastCall = nullptr;
  auto Note = [&](const BasicBlock &BB, const DILocalVariable *Variable,
                  DIExpression *Expression, Metadata *Operands,
                  const DILocation *At) {
    auto [It, IsFirst] =
        Latest.try_emplace({Variable, At->getInlinedAt()}, Records.size());
    if (!IsFirst && Records[It->second].Block == &BB)
      Records[It->second].Next = Records.size();
    It->second = Records.size();
    DILocation *Own = DILocation::getDistinct(
        F.getContext(), At->getLine(), At->getColumn(), At->getScope(),
        At->getInlinedAt(), At->isImplicitCode(), At->getAtomGroup(),
        At->getAtomRank());
    RecordAt[Own] = Records.size();
    Records.push_back({Expression,
                       SmallVector<const Value *, 1>(
                           RawLocationWrapper(Operands).location_ops()),
                       &BB, Variable, Own});
    Records.back().Call = LastCall;
    return DebugLoc(Own);
  };

  for (BasicBlock &BB : F) {
    LastCall = nullptr;
    size_t Waiting = Records.size();
    for (Instruction &I : BB) {
      if (const auto *Call = dyn_cast_if_present<CallBase>(I.getPrevNode());
          Call && !Call->getIntrinsicID()) {
        LastCall = Call->getDebugLoc();
        for (; Waiting < Records.size(); ++Waiting)
          Records[Waiting].NextCall = LastCall;
      }
      if (Tracked) {
        for (const VarLocInfo &Info :
             make_range(Tracked->locs_begin(&I), Tracked->locs_end(&I)))
          const_cast<DebugLoc &>(Info.DL) =
              Note(BB, Tracked->getDILocalVariable(&Info), Info.Expr,
                   Info.Values.getRawLocation(), Info.DL);
        continue;
      }
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
        if (!R.isAddressOfVariable())
          R.setDebugLoc(Note(BB, R.getVariable(), R.getExpression(),
                             R.getRawLocation(), R.getDebugLoc()));
    }
  }
}

const OriginalRecord *Origins::recordOf(const MachineInstr &MI) const {
  // The register allocator gives all of a variable's lists one location, and
  // without instruction references all of its records.
  if (MI.isDebugValueList() || !MI.getMF()->useDebugInstrRef())
    return nullptr;
  auto It = RecordAt.find(MI.getDebugLoc().get());
  return It == RecordAt.end() ? nullptr : &Records[It->second];
}

// The mark is kept where a call keeps the type that it allocates. No pass reads
// that, and copying an instruction copies it.
const MDNode *Origins::markOf(const MachineInstr &MI) const {
  return MI.isCall() ? nullptr : MI.getHeapAllocMarker();
}

/// The result that \p Value is or is a copy of, unless that is a phi.
static MachineOperand *definitionOf(Register Value,
                                    const MachineRegisterInfo &Info) {
  MachineOperand *Result = Value.isVirtual() ? Info.getOneDef(Value) : nullptr;
  if (!Result || Result->getParent()->isPHI())
    return nullptr;
  const MachineInstr &MI = *Result->getParent();
  if (MI.isFullCopy())
    return definitionOf(MI.getOperand(1).getReg(), Info);
  return MI.isTransient() || MI.isInlineAsm() ? nullptr : Result;
}

void Origins::findDisplaced(const MachineFunction &MF) {
  BitVector Seen(Records.size());
  const BasicBlock *Block = nullptr;
  const DILocation *LastCall = nullptr;
  for (const MachineBasicBlock &MBB : MF) {
    if (std::exchange(Block, MBB.getBasicBlock()) != MBB.getBasicBlock())
      LastCall = nullptr;
    for (const MachineInstr &MI : MBB) {
      if (MI.isCall() && !callsRoutine(MI))
        LastCall = MI.getDebugLoc();
      auto It = MI.isDebugValue() ? RecordAt.find(MI.getDebugLoc().get())
                                  : RecordAt.end();
      if (It == RecordAt.end())
        continue;
      OriginalRecord &R = Records[It->second];
      R.IsDisplaced |=
          R.Block != Block || R.Call != LastCall || (R.Next && Seen[R.Next]);
      Seen.set(It->second);
    }
  }
  for (auto [Index, R] : enumerate(Records))
    R.IsDisplaced |=
        !Seen[Index] && (!R.Next || Records[R.Next].Call != R.Call);
}

/// Whether \p MI names the high half of a 64-bit value, if it names either.
static std::optional<bool> halfNamedBy(const MachineInstr &MI,
                                       const OriginalRecord &From) {
  const DIExpression &Expression = *MI.getDebugExpression();
  auto Part = Expression.getFragmentInfo();
  if (!Part || Part->SizeInBits != 32 || Expression.isComplex() ||
      MI.isIndirectDebugValue() || From.Expression->getNumElements() ||
      !From.Operands[0]->getType()->isIntegerTy(64))
    return std::nullopt;
  return Part->OffsetInBits != 0;
}

void Origins::linkValues(MachineFunction &MF) {
  findDisplaced(MF);
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      auto It = MI.isNonListDebugValue() ? RecordAt.find(MI.getDebugLoc().get())
                                         : RecordAt.end();
      if (It == RecordAt.end() || !MI.getDebugOperand(0).isReg() ||
          MI.getDebugOperand(0).getSubReg())
        continue;
      const OriginalRecord &From = Records[It->second];
      MachineOperand *Result =
          definitionOf(MI.getDebugOperand(0).getReg(), MF.getRegInfo());
      if (From.Operands.size() != 1 || isa<Constant>(From.Operands[0]) ||
          !Result)
        continue;
      auto Link = [&] {
        return MachineOperand::CreateDbgInstrRef(
            Result->getParent()->getDebugInstrNum(), Result->getOperandNo());
      };
      if (DIExpression::isEqualExpression(MI.getDebugExpression(),
                                          MI.isIndirectDebugValue(),
                                          From.Expression, false))
        Links.try_emplace(From.Operands[0], Link());
      else if (std::optional<bool> IsHigh = halfNamedBy(MI, From))
        Halves.try_emplace({From.Operands[0], *IsHigh}, Link());
    }
  }
}

void Origins::markNumbered(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      unsigned Number = MI.peekDebugInstrNum();
      if (!Number || MI.isCall() || MI.isPHI())
        continue;
      if (!MI.getHeapAllocMarker())
        MI.setHeapAllocMarker(
            MF, MDTuple::getDistinct(MF.getFunction().getContext(), {}));
      Marks[Number] = MI.getHeapAllocMarker();
    }
  }
}

void Origins::borrowRecords(MachineFunction &MF, function_ref<void()> Add) {
  OwnRecords.emplace();
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.isDebugValue())
        OwnRecords->insert(&MI);
  Add();
}

void Origins::returnRecords(MachineFunction &MF) const {
  if (!OwnRecords)
    return;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isDebugValue() && !OwnRecords->contains(&MI))
        MI.eraseFromParent();
}

void Origins::unmark(MachineFunction &MF) const {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (isa_and_present<MDTuple>(MI.getHeapAllocMarker()))
        MI.setHeapAllocMarker(MF, nullptr);
}

} // namespace salvor
