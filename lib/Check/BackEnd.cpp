//===- BackEnd.cpp - Watches the code generator ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The code generator's pass manager has no hooks, so a probe is put behind each
// pass. Passes on IR get all checks. Machine passes are checked for changes to
// the code and for bad expressions.
//
//===----------------------------------------------------------------------===//

#include "Check/Session.h"
#include "llvm/ADT/Any.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/PassInfo.h"
#include "llvm/Target/TargetMachine.h"
#include <unistd.h>

using namespace llvm;

namespace salvor::check {
namespace {

class Probe final : public FunctionPass {
public:
  explicit Probe(std::function<void(Function &)> Run)
      : FunctionPass(ID), Run(std::move(Run)) {}

  StringRef getPassName() const override { return "Salvor: check"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }
  bool runOnFunction(Function &F) override {
    Run(F);
    return false;
  }

private:
  static inline char ID = 0;
  std::function<void(Function &)> Run;
};

} // namespace

/// A pass manager that probes after each pass.
class BackEnd final : public legacy::PassManager {
public:
  BackEnd(Session &Owner, MachineModuleInfo &Machine)
      : Owner(Owner), Machine(Machine) {}

  void add(Pass *P) override;

private:
  void probe(Function &F, size_t Index);
  void checkExpressions(const MachineFunction &MF, const PassRun &Pass);

  Session &Owner;
  MachineModuleInfo &Machine;
  std::deque<std::string> Names;
  /// The functions whose instructions have been selected.
  DenseSet<const Function *> Selected;
};

void BackEnd::add(Pass *P) {
  const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
  bool CanChange = !P->getAsImmutablePass() && !(Info && Info->isAnalysis());
  if (CanChange)
    Names.emplace_back(Info ? Info->getPassArgument() : P->getPassName());
  PassManager::add(P);
  if (CanChange)
    PassManager::add(new Probe(
        [this, Index = Names.size() - 1](Function &F) { probe(F, Index); }));
}

void BackEnd::checkExpressions(const MachineFunction &MF, const PassRun &Pass) {
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block) {
      if (!MI.isDebugValueLike() || MI.isUndefDebugValue())
        continue;
      std::optional<Finding> F = Owner.Check->checkExpression(
          *MI.getDebugVariable(), MI.getDebugLoc(), *MI.getDebugExpression(),
          MI.getNumDebugOperands(), MI.isIndirectDebugValue());
      if (!F)
        continue;
      Pass.blame(*F, MF.getFunction());
      F->Before = {"(no such expression)"};
      F->After = {"DBG_VALUE(" + F->Variable + "; " +
                  show(*MI.getDebugExpression()) + ")"};
      Owner.Results.add(*F);
    }
}

void BackEnd::probe(Function &F, size_t Index) {
  PassRun Pass{Names[Index], Owner.NumSteps++, PassRun::OneFunction, true};
  Owner.announce(Pass.Name, F.getName());
  Owner.Now->Is = Status::Checking;
  if (const MachineFunction *MF = Machine.getMachineFunction(F)) {
    Selected.insert(&F);
    if (Owner.Double)
      Owner.Double->note(F, Pass, hashCode(*MF), [&] { return listCode(*MF); });
    if (Owner.Check && Owner.Chosen.Wanted[InvalidExpression])
      checkExpressions(*MF, Pass);
  } else if (!Selected.contains(&F)) {
    if (Owner.Chosen.SaveAt == Owner.NumSteps) {
      Owner.save(*F.getParent(), Settings::StepFile);
      _exit(0);
    }
    Owner.look({Pass, {&Owner.watched(F)}});
  }
  Owner.announce(Names[Index + 1 < Names.size() ? Index + 1 : Index],
                 F.getName());
}

void Session::runBackEnd(Module &M, TargetMachine &Target) {
  Frame Whole{{"(between passes)", NumSteps, PassRun::Unseen}, {}};
  addFunctions(static_cast<const Module *>(&M), Whole);
  look(Whole);
  if (Chosen.SaveAt)
    save(M, Settings::OptimizedFile);
  auto *Machine = new MachineModuleInfoWrapperPass(&Target);
  BackEnd Passes(*this, Machine->getMMI());
  Passes.add(
      createTargetTransformInfoWrapperPass(Target.getTargetIRAnalysis()));
  raw_null_ostream Nowhere;
  if (Target.addPassesToEmitFile(Passes, Nowhere, nullptr,
                                 CodeGenFileType::Null,
                                 /*DisableVerify=*/true, Machine))
    Results.error("the target cannot generate code");
  else
    Passes.run(M);
  finish();
}

} // namespace salvor::check
