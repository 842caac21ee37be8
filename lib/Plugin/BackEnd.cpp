//===- BackEnd.cpp - Salvor's passes in the code generator ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   around strength reduction      flag the records that it makes wrong
//   after CodeGenPrepare           with -fkeep-variables, hold what is needed
//   before instruction selection   note what each record says
//   before tail duplication        mark the instructions that records name
//   instead of LiveDebugValues     the same, for functions that are left to
//   LLVM last                           describe the function for the writer
//
// Without that option, up to the last step, the instructions, debug ones
// included, are exactly those of stock LLVM. That is why the machine code
// cannot differ.
//
//===----------------------------------------------------------------------===//

#include "Plugin/BackEnd.h"
#include "CodeGen/Analysis/Target.h"
#include "CodeGen/Locations/ComdatSignature.h"
#include "CodeGen/Locations/Describe.h"
#include "CodeGen/ValueMapping/Origins.h"
#include "DwarfEmitter/Writer.h"
#include "Equivalence/Watches/Redirects.h"
#include "KeepVariables/Expansions.h"
#include "KeepVariables/KeepVariables.h"
#include "Plugin/MiddleEnd.h"
#include "Plugin/SupportedModes.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/CodeGen/AssignmentTrackingAnalysis.h"
#include "llvm/CodeGen/LexicalScopes.h"
#include "llvm/CodeGen/LiveDebugValuesPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LegacyPassManagers.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace salvor {
namespace {

/// What the passes share while one module is compiled.
class Session {
public:
  explicit Session(const TargetMachine &TM) : TM(TM) {}

  /// Returns whether \p F has changed so as to keep its variables.
  bool keepVariables(Function &F);
  /// Decides whether Salvor describes \p F, and if so starts to follow it.
  void begin(Function &F, const FunctionVarLocs *Tracked);
  Origins *originsOf(const MachineFunction &MF);
  void finish(MachineFunction &MF, AsmPrinter &Printer);

  Expansions Pseudos;

private:
  bool coversModule(const Module &M);
  bool isDescribed(const Function &F);
  ModuleState *knowledgeOf(const Module &M);
  Target &processorOf(const Function &F);

  const TargetMachine &TM;
  std::optional<bool> IsCovered;
  DenseMap<const Function *, std::unique_ptr<Origins>> Followed;
  std::unique_ptr<Target> Processor;
  std::optional<std::shared_ptr<ModuleState>> Known;
  LexicalScopes Scopes;
  Writer *Output = nullptr;
};

class NoteRecords final : public FunctionPass {
public:
  static inline char ID;

  explicit NoteRecords(std::shared_ptr<Session> Shared)
      : FunctionPass(ID), Shared(std::move(Shared)) {}

  StringRef getPassName() const override { return "Salvor: note records"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<AssignmentTrackingAnalysis>();
    Usage.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    Shared->begin(F,
                  isAssignmentTrackingEnabled(*F.getParent())
                      ? getAnalysis<AssignmentTrackingAnalysis>().getResults()
                      : nullptr);
    return false;
  }

private:
  std::shared_ptr<Session> Shared;
};

/// A pass on IR that changes nothing but records, or that runs where no
/// analysis is kept. Its function says whether it has changed more.
class IRStep final : public FunctionPass {
public:
  IRStep(char &ID, std::function<bool(Function &)> Run)
      : FunctionPass(ID), Run(std::move(Run)) {}

  StringRef getPassName() const override { return "Salvor: step on IR"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    return F.getSubprogram() && Run(F);
  }

private:
  std::function<bool(Function &)> Run;
};

/// A machine pass that runs a function of the session.
class Step final : public MachineFunctionPass {
public:
  using Action = void (*)(Session &, MachineFunction &, Pass &);

  Step(char &ID, StringRef Name, std::shared_ptr<Session> Shared, Action Run)
      : MachineFunctionPass(ID), Name(Name), Shared(std::move(Shared)),
        Run(Run) {}

  StringRef getPassName() const override { return Name; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    Run(*Shared, MF, *this);
    return false;
  }

private:
  StringRef Name;
  std::shared_ptr<Session> Shared;
  Action Run;
};

} // namespace

bool Session::coversModule(const Module &M) {
  if (!IsCovered) {
    StringRef Mode = uncoveredMode(M, TM);
    IsCovered = Mode.empty();
    // Not a diagnostic, which -Werror could turn into a failure.
    if (!Mode.empty())
      errs() << "salvor: note: " << M.getSourceFileName() << ": " << Mode
             << " is not supported; writing stock debug information\n";
  }
  return *IsCovered;
}

ModuleState *Session::knowledgeOf(const Module &M) {
  if (!Known)
    Known = takeModuleState(M);
  return Known->get();
}

Target &Session::processorOf(const Function &F) {
  const Triple &Name = TM.getTargetTriple();
  if (!Processor)
    Processor = (Name.isX86()       ? createX86Target
                 : Name.isAArch64() ? createAArch64Target
                                    : createArmTarget)(*TM.getSubtargetImpl(F));
  return *Processor;
}

bool Session::keepVariables(Function &F) {
  ModuleState *Module = knowledgeOf(*F.getParent());
  if (!Module || !Module->Kept.mayChange(F))
    return false;
  salvor::keepVariables(F, Module->Sources, Module->Kept, processorOf(F));
  return true;
}

bool Session::isDescribed(const Function &F) {
  return needsSalvor(F, TM) && coversModule(*F.getParent()) && canFollow(F);
}

void Session::begin(Function &F, const FunctionVarLocs *Tracked) {
  if (isDescribed(F))
    Followed[&F] = std::make_unique<Origins>(F, Tracked);
}

Origins *Session::originsOf(const MachineFunction &MF) {
  auto It = Followed.find(&MF.getFunction());
  return It == Followed.end() ? nullptr : It->second.get();
}

void Session::finish(MachineFunction &MF, AsmPrinter &Printer) {
  const Function &F = MF.getFunction();
  ModuleState *Module = knowledgeOf(*F.getParent());
  if (!Output) {
    Output = &Writer::attachTo(Printer,
                               std::bind_front(&Session::isDescribed, this));
    Scopes.initialize(*F.getParent());
    if (Module)
      Module->Statics.describe(*F.getParent(), optionsFor(TM),
                               std::bind_front(&Writer::relocate, Output));
  }
  Origins &Original = *originsOf(MF);
  Original.returnRecords(MF);
  FunctionDescription Description =
      describeFunction(MF, Original, Module ? &Module->Sources : nullptr,
                       processorOf(F), Scopes);
  Original.unmark(MF);
  addComdatSignature(MF);
  Output->take(MF, std::move(Description));
  Followed.erase(&F);
}

static void notePseudos(Session &S, MachineFunction &MF, Pass &) {
  S.Pseudos.begin(MF);
}

static void markNumbered(Session &S, MachineFunction &MF, Pass &) {
  S.Pseudos.end(MF);
  Origins *Original = S.originsOf(MF);
  if (!Original)
    return;
  if (!MF.useDebugInstrRef() && MF.getRegInfo().isSSA())
    Original->linkValues(MF);
  Original->markNumbered(MF);
}

static void extendStockRanges(Session &S, MachineFunction &MF, Pass &) {
  Origins *Original = S.originsOf(MF);
  // Thumb's jump tables depend on the records that stand near them.
  if (!MF.getFunction().getSubprogram() ||
      (Original && MF.getTarget().getTargetTriple().isArch64Bit()))
    return;
  auto Extend = [&] {
    MachineFunctionAnalysisManager Unused;
    LiveDebugValuesPass(MF.getTarget().Options.ShouldEmitDebugEntryValues())
        .run(MF, Unused);
  };
  if (Original)
    Original->borrowRecords(MF, Extend);
  else
    Extend();
}

/// The pass of \p TM's target whose name ends in \p Job.
static const PassInfo *targetPass(const TargetMachine &TM, StringRef Job) {
  return Pass::lookupPassInfo(
      (Triple::getArchTypePrefix(TM.getTargetTriple().getArch()) + "-" + Job)
          .str());
}

/// The printer that runs in the same pass manager as \p Self.
static AsmPrinter *findPrinter(Pass &Self, const TargetMachine &TM) {
  const PassInfo *Info = targetPass(TM, "asm-printer");
  auto &Manager =
      static_cast<FPPassManager &>(Self.getResolver()->getPMDataManager());
  for (unsigned Index : reverse(seq(Manager.getNumContainedPasses())))
    if (Pass *P = Manager.getContainedPass(Index);
        Info && P->getPassID() == Info->getTypeInfo())
      return static_cast<AsmPrinter *>(P);
  return nullptr;
}

static void describe(Session &S, MachineFunction &MF, Pass &Self) {
  if (!S.originsOf(MF))
    return;
  if (AsmPrinter *Printer = findPrinter(Self, MF.getTarget()))
    S.finish(MF, *Printer);
}

/// The steps stay outside the loop passes, whose order they would change.
static void watchStrengthReduction(TargetPassConfig &Config) {
  static char BeginID;
  static char EndID;
  auto Watch = std::make_shared<InductionWatch>();
  Config.insertPass(&BasicAAWrapperPass::ID,
                    new IRStep(BeginID, [=](Function &F) {
                      Watch->begin(F);
                      return false;
                    }));
  Config.insertPass(&GCLoweringID, new IRStep(EndID, [=](Function &F) {
    Watch->end(F);
    return false;
  }));
}

void addBackEndPasses(TargetMachine &TM, TargetPassConfig &Config) {
  static char KeepID;
  static char PseudoID;
  static char MarkID;
  static char RangesID;
  static char DescribeID;
  // Another copy of the plugin may have been here.
  if (TM.getOptLevel() == CodeGenOptLevel::None ||
      Config.isPassSubstitutedOrOverridden(&LiveDebugValuesID))
    return;
  auto Shared = std::make_shared<Session>(TM);
  Config.insertPass(&StackProtector::ID, new NoteRecords(Shared));
  if (!isCovered(TM.getTargetTriple()))
    return;
  watchStrengthReduction(Config);
  if (const PassInfo *Prepare =
          Pass::lookupPassInfo(StringRef("codegenprepare")))
    Config.insertPass(Prepare->getTypeInfo(),
                      new IRStep(KeepID, [=](Function &F) {
                        return Shared->keepVariables(F);
                      }));
  if (const PassInfo *Selector = targetPass(TM, "isel"))
    Config.insertPass(
        Selector->getTypeInfo(),
        new Step(PseudoID, "Salvor: note pseudos", Shared, notePseudos));
  for (AnalysisID After : {&FinalizeISelID, &RemoveRedundantDebugValuesID})
    Config.insertPass(
        After, new Step(MarkID, "Salvor: mark values", Shared, markNumbered));
  Config.substitutePass(&LiveDebugValuesID,
                        new Step(RangesID, "Salvor: extend stock ranges",
                                 Shared, extendStockRanges));
  // On 32-bit Arm, constants are placed after bundles have been unpacked.
  const PassInfo *Last = targetPass(TM, "low-overhead-loops");
  Config.insertPass(Last ? Last->getTypeInfo() : &UnpackMachineBundlesID,
                    new Step(DescribeID, "Salvor: describe", Shared, describe));
}

} // namespace salvor
