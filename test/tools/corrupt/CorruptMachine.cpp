//===- CorruptMachine.cpp - A plugin that corrupts debug instructions -----===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Deletes, duplicates, moves and falsifies DBG_VALUE, DBG_VALUE_LIST,
// DBG_INSTR_REF and DBG_PHI, and corrupts the substitution table. It runs three
// times on SSA form, and once after the last pass that changes code. Several
// passes after register allocation count a debug use of a physical register as
// a use, so only that last run changes such uses.
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;
using namespace salvor;

namespace {

/// Mutates the debug instructions of one function.
class MachineCorrupter {
public:
  MachineCorrupter(MachineFunction &MF, Mutator &Random);

  void corruptInstructions();
  void corruptSubstitutions();

private:
  bool isAvailable(Register Reg, const MachineInstr &Position) const;
  Register pickOtherRegister(Register Old, const MachineInstr &Position);
  MachineInstr *pickDefinition();
  MachineInstr *pickPosition(MachineInstr &MI);
  bool falsifyOperand(MachineOperand &Operand);
  void falsifyInstruction(MachineInstr &MI);

  MachineFunction &MF;
  const MachineRegisterInfo &Registers;
  Mutator &Random;
  MachineDominatorTree Dominators;
  SmallVector<MachineInstr *, 0> DebugInstructions;
  /// The other instructions that a debug instruction may precede.
  SmallVector<MachineInstr *, 0> Positions;
  /// The instructions whose operand 0 defines a register.
  SmallVector<MachineInstr *, 0> Definitions;
};

} // namespace

static bool isMutable(const MachineInstr &MI) {
  auto IsPhysical = [](const MachineOperand &Operand) {
    return Operand.getReg().isPhysical();
  };
  return (MI.isDebugValueLike() || MI.isDebugPHI()) &&
         (MI.getMF()->getProperties().hasNoVRegs() ||
          none_of(MI.all_uses(), IsPhysical));
}

MachineCorrupter::MachineCorrupter(MachineFunction &MF, Mutator &Random)
    : MF(MF), Registers(MF.getRegInfo()), Random(Random), Dominators(MF) {
  const TargetInstrInfo &Instructions = *MF.getSubtarget().getInstrInfo();
  for (MachineBasicBlock &MBB : MF) {
    bool IsAfterTerminator = false;
    // On x86, a debug instruction in a call sequence can change how the
    // arguments are passed.
    bool IsInCallSequence = false;
    for (MachineInstr &MI : MBB) {
      if (isMutable(MI))
        DebugInstructions.push_back(&MI);
      else if (!MI.isDebugInstr() && !MI.isPHI() && !MI.isLabel() &&
               !IsAfterTerminator && !IsInCallSequence)
        Positions.push_back(&MI);
      if (MI.getNumExplicitDefs() && !MI.isTransient())
        Definitions.push_back(&MI);
      IsAfterTerminator |= MI.isTerminator();
      if (Instructions.isFrameInstr(MI))
        IsInCallSequence = Instructions.isFrameSetup(MI);
    }
  }
}

/// Whether a debug instruction before \p Position may name \p Reg.
bool MachineCorrupter::isAvailable(Register Reg,
                                   const MachineInstr &Position) const {
  if (!Reg.isVirtual())
    return true;
  const MachineInstr *Definition = Registers.getUniqueVRegDef(Reg);
  return Definition && Definition != &Position &&
         Dominators.dominates(Definition, &Position);
}

/// Returns a register of the class of \p Old, or no register.
Register MachineCorrupter::pickOtherRegister(Register Old,
                                             const MachineInstr &Position) {
  if (Old.isPhysical()) {
    const TargetRegisterInfo &Target = *Registers.getTargetRegisterInfo();
    const TargetRegisterClass *Class = Target.getLargestLegalSuperClass(
        Target.getMinimalPhysRegClass(Old), MF);
    return Random.pickElement(Class->getRegisters(),
                              [&](MCPhysReg Reg) { return Reg != Old; });
  }
  MachineInstr *Definition =
      Random.pickElement(Definitions, [&](MachineInstr *MI) {
        Register Reg = MI->getOperand(0).getReg();
        return Reg.isVirtual() && Reg != Old && isAvailable(Reg, Position) &&
               Registers.getRegClassOrNull(Reg) ==
                   Registers.getRegClassOrNull(Old);
      });
  return Definition ? Definition->getOperand(0).getReg() : Register();
}

/// Returns an instruction to refer to, or null. It is not the source of a
/// substitution, so that the table stays acyclic.
MachineInstr *MachineCorrupter::pickDefinition() {
  return Random.pickElement(Definitions, [&](MachineInstr *MI) {
    return none_of(MF.DebugValueSubstitutions, [&](const auto &Substitution) {
      return Substitution.Src.first == MI->peekDebugInstrNum();
    });
  });
}

/// Returns an instruction that a copy of \p MI may precede, or null. Half of
/// the choices are in the block of \p MI.
MachineInstr *MachineCorrupter::pickPosition(MachineInstr &MI) {
  bool StaysInBlock = Random.pickNumber(2);
  return Random.pickElement(Positions, [&](MachineInstr *Position) {
    return (!StaysInBlock || Position->getParent() == MI.getParent()) &&
           all_of(MI.all_uses(), [&](const MachineOperand &Operand) {
             return isAvailable(Operand.getReg(), *Position);
           });
  });
}

/// Returns whether \p Operand has changed.
bool MachineCorrupter::falsifyOperand(MachineOperand &Operand) {
  if (Operand.isImm()) {
    Operand.setImm(Operand.getImm() ^ Random.pickOffset());
    return true;
  }
  if (Operand.isDbgInstrRef()) {
    MachineInstr *Definition = pickDefinition();
    if (Definition)
      Operand.ChangeToDbgInstrRef(Definition->getDebugInstrNum(), 0);
    return Definition;
  }
  if (!Operand.isReg() || !Operand.getReg())
    return false;
  Register Other = pickOtherRegister(Operand.getReg(), *Operand.getParent());
  if (Other)
    Operand.setReg(Other);
  return Other.isValid();
}

void MachineCorrupter::falsifyInstruction(MachineInstr &MI) {
  if (MI.isDebugPHI()) {
    falsifyOperand(MI.getOperand(0));
    return;
  }
  if (MI.getNumDebugOperands() && Random.pickNumber(3) &&
      falsifyOperand(
          MI.getDebugOperand(Random.pickNumber(MI.getNumDebugOperands()))))
    return;
  if (!MI.isDebugEntryValue())
    MI.getDebugExpressionOp().setMetadata(Random.falsifyExpression(
        *MI.getDebugExpression(), MI.isIndirectDebugValue()));
}

void MachineCorrupter::corruptInstructions() {
  for (MachineInstr *MI : DebugInstructions) {
    Mutation Kind = Random.pickMutation();
    if (Kind == Mutation::Falsify)
      falsifyInstruction(*MI);
    if (Kind == Mutation::Duplicate || Kind == Mutation::Move)
      if (MachineInstr *Position = pickPosition(*MI))
        Position->getParent()->insert(Position, MF.CloneMachineInstr(MI));
    if (Kind == Mutation::Delete || Kind == Mutation::Move)
      MI->eraseFromParent();
  }
}

/// The table is unordered and has unique sources, so an entry can only be
/// deleted or given another destination.
void MachineCorrupter::corruptSubstitutions() {
  auto &Table = MF.DebugValueSubstitutions;
  for (size_t Index : reverse(seq(Table.size()))) {
    Mutation Kind = Random.pickMutation();
    if (Kind == Mutation::Delete)
      Table.erase(&Table[Index]);
    else if (Kind != Mutation::None)
      if (MachineInstr *Definition = pickDefinition())
        Table[Index].Dest = {Definition->getDebugInstrNum(), 0};
  }
}

namespace {

class CorruptPass final : public MachineFunctionPass {
public:
  static inline char ID;

  explicit CorruptPass(unsigned Stream)
      : MachineFunctionPass(ID), Random(Stream) {}

  StringRef getPassName() const override {
    return "Corrupt debug instructions";
  }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    MachineCorrupter Corrupter(MF, Random);
    Corrupter.corruptInstructions();
    Corrupter.corruptSubstitutions();
    return false;
  }

private:
  Mutator Random;
};

} // namespace

static void addBackEndPasses(TargetMachine &TM, legacy::PassManagerBase &,
                             TargetPassConfig *Config) {
  auto FindTargetPass = [&](StringRef Name, AnalysisID Default) {
    const PassInfo *Info = Pass::lookupPassInfo(
        (Triple::getArchTypePrefix(TM.getTargetTriple().getArch()) + "-" + Name)
            .str());
    return Info ? Info->getTypeInfo() : Default;
  };
  std::array<AnalysisID, 4> Predecessors = {
      FindTargetPass("isel", &FinalizeISelID), &FinalizeISelID,
      &MachineSinkingLegacyID, FindTargetPass("cp-islands", &FuncletLayoutID)};
  for (auto [Index, Predecessor] : enumerate(Predecessors))
    Config->insertPass(Predecessor, new CorruptPass(Index));
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  static const RegisterTargetPassConfigCallback BackEnd(addBackEndPasses);
  return {LLVM_PLUGIN_API_VERSION, "corrupt-machine", "", [](PassBuilder &) {}};
}
