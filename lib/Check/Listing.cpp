//===- Listing.cpp - Code without its debug info --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Listing.h"
#include "Check/Cell.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;

namespace salvor::check {

static uint64_t hashType(const Type &Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(&Ty);
  return Ty.getTypeID() + (uint64_t(Ty.getScalarSizeInBits()) << 8) +
         (uint64_t(Vector ? Vector->getNumElements() : 0) << 40);
}

static uint64_t hashConstant(const Constant &C) {
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Integer->getLimitedValue();
  if (const auto *Float = dyn_cast<ConstantFP>(&C))
    return hash_value(Float->getValue());
  if (const auto *Data = dyn_cast<ConstantDataSequential>(&C))
    return hash_value(Data->getRawDataValues());
  if (isa<GlobalValue>(C))
    return hash_value(C.getName());
  uint64_t Hash = C.getValueID();
  for (const Value *Operand : C.operand_values())
    if (const auto *Inner = dyn_cast<Constant>(Operand))
      Hash = mix(Hash, hashConstant(*Inner));
  return Hash;
}

uint64_t hashCode(const Function &F) {
  DenseMap<const Value *, unsigned> Numbers(F.getInstructionCount() + F.size() +
                                            F.arg_size());
  uint64_t Hash = 1;
  auto Add = [&](const Value *V) {
    const auto *C = dyn_cast<Constant>(V);
    if (C || isa<Instruction, BasicBlock, Argument>(V))
      Hash =
          mix(Hash, C ? ~hashConstant(*C)
                      : Numbers.try_emplace(V, Numbers.size()).first->second);
  };
  for_each(make_pointer_range(F.args()), Add);
  for (const BasicBlock &Block : F) {
    Add(&Block);
    for (const Instruction &I : Block) {
      const auto *Compare = dyn_cast<CmpInst>(&I);
      Hash = mix(Hash ^ hashType(*I.getType()),
                 I.getOpcode() | (I.getRawSubclassOptionalData() << 8) |
                     (Compare ? Compare->getPredicate() << 16 : 0));
      Add(&I);
      for_each(I.operand_values(), Add);
      if (const auto *Phi = dyn_cast<PHINode>(&I))
        for_each(Phi->blocks(), Add);
    }
  }
  return Hash;
}

/// Debug info also brings directives for unwinding, which are not code.
static bool isCode(const MachineInstr &MI) {
  return !MI.isDebugInstr() && !MI.isCFIInstruction();
}

uint64_t hashCode(const MachineFunction &MF) {
  // Debug instructions can take up numbers of virtual registers.
  std::vector<unsigned> Numbers(MF.getRegInfo().getNumVirtRegs());
  unsigned Count = 0;
  auto Identify = [&](const MachineOperand &MO) -> uint64_t {
    if (MO.isReg() && MO.getReg().isVirtual()) {
      unsigned &Number = Numbers[MO.getReg().virtRegIndex()];
      return uint64_t(Number ? Number : Number = ++Count) << 32;
    }
    if (MO.isGlobal())
      return mix(hash_value(MO.getGlobal()->getName()), MO.getOffset());
    return MO.isReg()                              ? MO.getReg().id()
           : MO.isImm()                            ? MO.getImm()
           : MO.isMBB()                            ? MO.getMBB()->getNumber()
           : MO.isFI() || MO.isCPI() || MO.isJTI() ? MO.getIndex()
                                                   : 0;
  };
  uint64_t Hash = 1;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs()) {
      if (!isCode(MI))
        continue;
      uint64_t Own = MI.getOpcode();
      for (const MachineOperand &MO : MI.operands())
        Own = (Own * 0x100000001b3) + Identify(MO);
      Hash = mix(Hash, Own);
    }
  return Hash;
}

/// Adds what \p Print writes, up to the first of \p Ends.
static void addLine(Listing &L, const DILocation *At, ArrayRef<StringRef> Ends,
                    function_ref<void(raw_ostream &)> Print) {
  std::string Text;
  raw_string_ostream OS(Text);
  Print(OS);
  StringRef Line = Text;
  for (StringRef End : Ends)
    Line = Line.split(End).first;
  L.Lines.push_back(Line.trim().rtrim(',').str());
  L.Locations.push_back(At);
}

Listing listCode(const Function &F) {
  Listing L;
  ModuleSlotTracker Slots(F.getParent(), false);
  Slots.incorporateFunction(F);
  for (const BasicBlock &Block : F) {
    addLine(L, nullptr, {}, [&](raw_ostream &OS) {
      Block.printAsOperand(OS, false, Slots);
      OS << ':';
    });
    for (const Instruction &I : Block)
      addLine(L, I.getDebugLoc(), {", !", ") #", "\n"},
              [&](raw_ostream &OS) { I.print(OS, Slots); });
  }
  return L;
}

Listing listCode(const MachineFunction &MF) {
  Listing L;
  ModuleSlotTracker Slots(MF.getFunction().getParent(), false);
  Slots.incorporateFunction(MF.getFunction());
  for (const MachineBasicBlock &Block : MF) {
    addLine(L, nullptr, {},
            [&](raw_ostream &OS) { OS << "bb." << Block.getNumber() << ':'; });
    for (const MachineInstr &MI : make_filter_range(Block.instrs(), isCode))
      addLine(L, MI.getDebugLoc(),
              {" debug-instr-number", " debug-location", " :: ", ", <regmask"},
              [&](raw_ostream &OS) {
                MI.print(OS, Slots, /*IsStandalone=*/true, /*SkipOpers=*/false,
                         /*SkipDebugLoc=*/true, /*AddNewLine=*/false,
                         MF.getSubtarget().getInstrInfo());
              });
  }
  return L;
}

} // namespace salvor::check
