//===- Decoder.cpp - What the audit needs of x86-64 code ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace salvor::audit;

static const Target &findTarget(const Triple &Machine) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
  std::string Problem;
  return *TargetRegistry::lookupTarget(Machine, Problem);
}

namespace {
/// The parts of LLVM that a disassembler takes.
struct Tools {
  Triple Machine{"x86_64-linux-gnu"};
  const Target &X86 = findTarget(Machine);
  std::unique_ptr<MCRegisterInfo> Registers{X86.createMCRegInfo(Machine)};
  std::unique_ptr<MCAsmInfo> Assembly{
      X86.createMCAsmInfo(*Registers, Machine, MCTargetOptions())};
  std::unique_ptr<MCSubtargetInfo> Subtarget{
      X86.createMCSubtargetInfo(Machine, "", "")};
  std::unique_ptr<MCInstrInfo> Opcodes{X86.createMCInstrInfo()};
  std::unique_ptr<MCInstrAnalysis> Analysis{
      X86.createMCInstrAnalysis(Opcodes.get())};
  MCContext Context{Machine, Assembly.get(), Registers.get(), Subtarget.get()};
  std::unique_ptr<MCDisassembler> Disassembler{
      X86.createMCDisassembler(*Subtarget, Context)};
  static constexpr unsigned DwarfRbp = 6;
  MCRegister FramePointer = *Registers->getLLVMRegNum(DwarfRbp, false);
};
} // namespace

static const Tools &getTools() {
  static const Tools Shared;
  return Shared;
}

const MCSubtargetInfo &salvor::audit::getSubtarget() {
  return *getTools().Subtarget;
}

/// Returns the displacement of the operand of \p Inst that has \p Base. Memory
/// operands are a base, a scale, an index, a displacement and a segment.
static std::optional<int64_t> findDisplacement(const MCInst &Inst,
                                               MCRegister Base) {
  for (unsigned I = 0; I + 4 < Inst.size(); ++I) {
    const MCOperand *Parts = Inst.begin() + I;
    if (Parts[0].isReg() && Parts[0].getReg() == Base && Parts[1].isImm() &&
        Parts[2].isReg() && Parts[3].isImm())
      return Parts[3].getImm();
  }
  return std::nullopt;
}

static Operation summarize(const MCInst &Inst, uint64_t Address,
                           unsigned Size) {
  const Tools &With = getTools();
  const MCInstrDesc &Opcode = With.Opcodes->get(Inst.getOpcode());
  Operation Result;
  Result.Address = Address;
  Result.Size = Size;
  Result.IsCall = Opcode.isCall();
  Result.IsJump = Opcode.isBranch();
  Result.Stores = Opcode.mayStore();
  Result.Slot = findDisplacement(Inst, With.FramePointer);
  bool Leaves = Result.IsCall || Result.IsJump || Opcode.isReturn();
  Result.IsMovable =
      !Leaves && !findDisplacement(Inst, With.Registers->getProgramCounter());
  if (uint64_t Target;
      Leaves && With.Analysis->evaluateBranch(Inst, Address, Size, Target))
    Result.Target = Target;
  return Result;
}

std::vector<Operation> salvor::audit::decode(ArrayRef<uint8_t> Code,
                                             uint64_t Address) {
  std::vector<Operation> Result;
  while (!Code.empty()) {
    MCInst Inst;
    uint64_t Size = 0;
    if (getTools().Disassembler->getInstruction(
            Inst, Size, Code, Address, nulls()) == MCDisassembler::Fail)
      break;
    Result.push_back(summarize(Inst, Address, Size));
    Code = Code.drop_front(Size);
    Address += Size;
  }
  return Result;
}
