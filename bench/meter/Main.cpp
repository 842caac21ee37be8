//===- Main.cpp - Measures a pipeline on one module -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Prints a JSON object for bench/passes.py. Each measurement starts from a
// fresh copy of the module.
//
//===----------------------------------------------------------------------===//

#include "Meter.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <ctime>

using namespace llvm;
using namespace salvor::meter;

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("<module>"));
static cl::opt<std::string> PluginPath("plugin", cl::Required);
static cl::opt<std::string> Pipeline("pipeline", cl::Required);
static cl::opt<std::string> Counter("counter",
                                    cl::desc("How to count the changes"));
static cl::opt<unsigned> Repeats("repeats", cl::init(0),
                                 cl::desc("Take the fastest of so many runs"));
static cl::opt<std::string>
    Probed("probed", cl::desc("Where to write the result with probes"));

static const ExitOnError Check("salvor-meter: ");

namespace {

/// A copy of the input.
struct Subject {
  Subject() {
    SMDiagnostic Problem;
    M = parseIRFile(Input, Problem, Context);
    if (!M)
      Check(createStringError(Problem.getMessage()));
  }

  /// Runs the pipeline and returns the CPU seconds that it took, with the
  /// analyses that it asked for.
  double run();
  /// Runs the pipeline and returns the code that is left.
  std::string code();

  LLVMContext Context;
  std::unique_ptr<Module> M;
};

} // namespace

double Subject::run() {
  std::string Unsupported;
  std::unique_ptr<TargetMachine> Machine;
  if (const Target *T =
          TargetRegistry::lookupTarget(M->getTargetTriple(), Unsupported))
    Machine.reset(T->createTargetMachine(M->getTargetTriple(), "", "", {}, {}));
  PassBuilder Builder(Machine.get());
  Check(PassPlugin::Load(PluginPath)).registerPassBuilderCallbacks(Builder);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  ModulePassManager Passes;
  Check(Builder.parsePassPipeline(Passes, Pipeline));
  std::clock_t Start = std::clock();
  Passes.run(*M, Modules);
  return double(std::clock() - Start) / CLOCKS_PER_SEC;
}

std::string Subject::code() {
  run();
  if (verifyModule(*M, &errs()))
    Check(createStringError("the result does not verify"));
  StripDebugInfo(*M);
  std::string Text;
  raw_string_ostream(Text) << *M;
  return Text;
}

static bool givesSameCodeWithoutDebugInfo() {
  Subject Stripped;
  StripDebugInfo(*Stripped.M);
  return Subject().code() == Stripped.code();
}

static json::Array writeProbed() {
  Subject S;
  numberCalls(*S.M);
  S.run();
  json::Array Sites = probeCalls(*S.M, sys::path::stem(Input));
  StripDebugInfo(*S.M);
  Check(writeToOutput(Probed, [&](raw_ostream &OS) {
    WriteBitcodeToFile(*S.M, OS);
    return Error::success();
  }));
  return Sites;
}

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  InitializeAllTargets();
  InitializeAllTargetMCs();
  cl::ParseCommandLineOptions(Count, Arguments);

  json::Object Report{{"same_code", givesSameCodeWithoutDebugInfo()}};
  for (unsigned Round = 0; Round < Repeats; ++Round)
    Report["seconds"] = std::min(
        Subject().run(), Report.getNumber("seconds").value_or(HUGE_VAL));
  if (!Counter.empty()) {
    Subject S;
    Report["changes"] = Check(countChanges(Counter, *S.M, [&] { S.run(); }));
  }
  if (!Probed.empty())
    Report["sites"] = writeProbed();
  outs() << json::Value(std::move(Report)) << '\n';
}
