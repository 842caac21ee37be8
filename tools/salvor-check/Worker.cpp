//===- Worker.cpp - Does one job ------------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Session.h"
#include "Jobs.h"
#include "Support/Input.h"
#include "salvor/Transforms/Passes.h"
#include "salvor/Transforms/Synthesize.h"
#include "salvor/Version.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <unistd.h>

using namespace llvm;

namespace salvor::check {
namespace {

/// The process ends without destroying anything, which saves time.
class Worker {
public:
  Worker(const Options &O, const Job &J, const Settings &S)
      : O(O), J(J), S(S), Watch(S) {}

  [[noreturn]] void run();

private:
  [[noreturn]] void fail(const Twine &Message);
  template <typename T> T check(Expected<T> Result) {
    if (!Result)
      fail(toString(Result.takeError()));
    return std::move(*Result);
  }

  void configureLLVM(bool LoadsPlugins);
  Module &read(StringRef Path, bool Synthesizes,
               std::string *Invalid = nullptr);
  [[noreturn]] void compare();
  std::vector<std::string> clangCommand(StringRef Input, StringRef Output);
  [[noreturn]] void becomeClang(StringRef Input);
  std::string emitIR();
  void namePasses(PassBuilder &Builder, StringRef Pipeline);
  [[noreturn]] void runPipeline(Module &M);

  const Options &O;
  const Job &J;
  const Settings &S;
  Session Watch;
  LLVMContext Context;
  std::vector<PassPlugin> Plugins;
};

} // namespace

void Worker::fail(const Twine &Message) {
  Watch.results().error(Message);
  Watch.finish();
}

void Worker::configureLLVM(bool LoadsPlugins) {
  // Otherwise the reader strips invalid debug info, with only a warning.
  SmallVector<const char *> Flags{"salvor check",
                                  "-disable-auto-upgrade-debug-info"};
  if (LoadsPlugins) {
    for (const std::string &Path : O.Plugins)
      Plugins.push_back(check(PassPlugin::Load(Path)));
    for (const std::string &Flag : O.LLVMFlags)
      Flags.push_back(Flag.c_str());
  }
  std::string Problem;
  raw_string_ostream OS(Problem);
  if (!cl::ParseCommandLineOptions(Flags.size(), Flags.data(), "", &OS))
    fail("LLVM does not accept the --mllvm options:\n" + Problem);
}

static bool hasDebugInfo(const Module &M) {
  return any_of(M, [](const Function &F) { return F.getSubprogram(); });
}

/// Invalid debug info is an error, unless there is \p Invalid for its message.
Module &Worker::read(StringRef Path, bool Synthesizes, std::string *Invalid) {
  std::unique_ptr<MemoryBuffer> File = check(readTextFile(Path));
  StringRef Text = File->getBuffer();
  // Synthetic lines are those of the file, so that findings can quote it.
  AsmParserContext Lines;
  bool HasLines = Synthesizes && !Text.contains("!DISubprogram");
  SMDiagnostic Problem;
  Module *M = parseIR(*File, Problem, Context, {}, HasLines ? &Lines : nullptr)
                  .release();
  std::string Message;
  raw_string_ostream OS(Message);
  if (!M) {
    Problem.print(nullptr, OS, /*ShowColors=*/false, /*ShowKindLabel=*/false);
    fail("not valid IR for LLVM " SALVOR_LLVM_VERSION
         "; it is malformed, truncated or from a newer version:\n" +
         Message);
  }
  bool HasBrokenDebugInfo = false;
  if (verifyModule(*M, &OS, &HasBrokenDebugInfo))
    fail("the IR in '" + Path + "' is invalid:\n" + Message);
  if (unsigned Version = getDebugMetadataVersionFromModule(*M);
      hasDebugInfo(*M) && Version != DEBUG_METADATA_VERSION)
    fail("LLVM would strip the debug info of '" + Path +
         "' as invalid: its \"Debug Info Version\" is " + Twine(Version) +
         ", not " + Twine(unsigned(DEBUG_METADATA_VERSION)));
  if (HasBrokenDebugInfo) {
    Message = "LLVM would strip the debug info of '" + Path.str() +
              "' as invalid:\n" + Message;
    if (!Invalid)
      fail(Message);
    *Invalid = Message;
  }
  if (M->global_values().empty() && M->named_metadata_empty())
    fail("'" + Path + "' is empty or truncated: it defines nothing");
  if (Synthesizes)
    synthesizeDebugInfo(*M, S.HasVariables, [&](const Instruction &I) {
      auto Range = Lines.getInstructionLocation(&I);
      return Range ? Range->Start.Line + 1 : 0;
    });
  return *M;
}

std::vector<std::string> Worker::clangCommand(StringRef Input,
                                              StringRef Output) {
  StringRef Name =
      J.IsCxx ? "clang++-" SALVOR_LLVM_VERSION : "clang-" SALVOR_LLVM_VERSION;
  auto Clang = sys::findProgramByName(Name);
  if (!Clang)
    fail("cannot find " + Name + " on the PATH");
  std::vector<std::string> Command{*Clang, "-g"};
  append_range(Command, *J.Flags);
  append_values(Command, "-w", "-Qunused-arguments", "-fno-crash-diagnostics",
                "-fno-color-diagnostics", "-fno-lto", "-c", "-o", Output.str(),
                Input.starts_with("-") ? "./" + Input.str() : Input.str());
  return Command;
}

void Worker::becomeClang(StringRef Input) {
  std::vector<std::string> Command = clangCommand(Input, S.Folder + "/code.o");
  for (const std::string &Path : O.Plugins)
    Command.push_back("-fpass-plugin=" + Path);
  for (const std::string &Flag : O.LLVMFlags)
    append_values(Command, "-mllvm", Flag);
  std::string Own = (sys::path::parent_path(sys::path::parent_path(ownPath())) +
                     "/lib/libsalvor-check.so")
                        .str();
  Command.push_back("-fpass-plugin=" + Own);
  setenv(Settings::Variable, formatv("{0}", toJSON(S)).str().c_str(), 1);
  auto Words =
      map_to_vector(Command, [](std::string &Word) { return Word.data(); });
  Words.push_back(nullptr);
  execv(Words[0], Words.data());
  fail("cannot run " + Command[0] + ": " + std::strerror(errno));
}

/// Runs the front end alone, and returns the path of its result.
std::string Worker::emitIR() {
  std::string Path = S.Folder + "/source.bc";
  std::vector<std::string> Command = clangCommand(J.File, Path);
  append_values(Command, "-emit-llvm", "-Xclang", "-disable-llvm-passes",
                "-Xclang", "-disable-O0-optnone");
  if (sys::ExecuteAndWait(
          Command[0], SmallVector<StringRef>(Command.begin(), Command.end())))
    _exit(1);
  return Path;
}

/// Few plugins tell LLVM what their passes are called. A name that gives one
/// class when it is parsed alone is that class's.
void Worker::namePasses(PassBuilder &Builder, StringRef Pipeline) {
  PassInstrumentationCallbacks &Names =
      *Builder.getPassInstrumentationCallbacks();
  SmallVector<StringRef> Elements;
  SplitString(Pipeline, Elements, "(), ");
  for (StringRef Element : Elements) {
    ModulePassManager Alone;
    if (errorToBool(Builder.parsePassPipeline(Alone, Element)))
      continue;
    SmallVector<StringRef, 1> Classes;
    Alone.printPipeline(nulls(), [&](StringRef Class) {
      Classes.push_back(Class);
      return Class;
    });
    if (Classes.size() == 1 &&
        Names.getPassNameForClassName(Classes[0]).empty())
      Names.addClassToPassName(Classes[0], Element.split('<').first);
  }
}

static TargetMachine *createTarget(Module &M) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  std::string Ignored;
  const Target *Found =
      TargetRegistry::lookupTarget(M.getTargetTriple(), Ignored);
  TargetMachine *Machine =
      Found ? Found->createTargetMachine(M.getTargetTriple(), "", "", {}, {})
            : nullptr;
  if (Machine && M.getDataLayoutStr().empty())
    M.setDataLayout(Machine->createDataLayout());
  return Machine;
}

void Worker::runPipeline(Module &M) {
  PassInstrumentationCallbacks Callbacks;
  OptNoneInstrumentation SkipsOptNone(/*DebugLogging=*/false);
  SkipsOptNone.registerCallbacks(Callbacks);
  PassBuilder Builder(createTarget(M), {}, std::nullopt, &Callbacks);
  for (const PassPlugin &Plugin : Plugins)
    Plugin.registerPassBuilderCallbacks(Builder);
  registerPasses(Builder);

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);

  std::string Pipeline = O.Pipeline.value_or("default<O2>");
  ModulePassManager Passes;
  if (Error E = Builder.parsePassPipeline(Passes, Pipeline))
    fail("cannot run the pipeline: " + toString(std::move(E)));
  if (!Plugins.empty())
    namePasses(Builder, Pipeline);
  Watch.watch(Callbacks);
  Passes.run(M, Modules);
  Watch.verify(M);
  Watch.finish();
}

void Worker::compare() {
  configureLLVM(false);
  Module &Before = read(O.Before, false);
  if (!hasDebugInfo(Before))
    fail("'" + O.Before + "' has no debug info; add some with the pass " +
         "salvor-synthesize before you run the optimizer");
  std::string Invalid;
  Module &After = read(O.After, false, &Invalid);
  compareModules(Before, After, O.Name, S, Watch.results());
  if (!Invalid.empty() && !Watch.results().explainsInvalid())
    fail(Invalid);
  Watch.finish();
}

void Worker::run() {
  if (!J.Directory.empty() && chdir(J.Directory.c_str()))
    fail("cannot enter '" + J.Directory + "': " + std::strerror(errno));
  if (!O.Before.empty())
    compare();
  bool IsSource = !isIR(J.File);
  if (O.Pipeline || !J.Flags) {
    configureLLVM(true);
    runPipeline(read(IsSource ? emitIR() : J.File, true));
  }
  if (IsSource)
    becomeClang(J.File);
  configureLLVM(false);
  Watch.save(read(J.File, true), "/input.bc");
  becomeClang(S.Folder + "/input.bc");
}

void work(const Options &O, const Job &J, const Settings &S) {
  Worker(O, J, S).run();
}

} // namespace salvor::check
