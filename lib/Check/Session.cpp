//===- Session.cpp - Watches the passes that run on a module --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Session.h"
#include "salvor/Transforms/Synthesize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/Verifier.h"
#include <unistd.h>

using namespace llvm;

namespace salvor::check {

/// In a larger function, a loop pass is believed if it claims no change.
constexpr uint64_t MaxDistrustedSize = 400;

/// After snapshots of this many instructions, a function's loop passes are
/// judged together. One by one, they would take quadratic time.
constexpr uint64_t MaxLoopWork = 2'000'000;

Session::Session(Settings S)
    : Chosen(std::move(S)), LogStream(Chosen.Folder + Settings::LogFile.str(),
                                      LogError, sys::fs::OF_Append) {
  if (LogError)
    reportFatalUsageError(Twine("cannot write to ") + Chosen.Folder + ": " +
                          LogError.message());
}

void Session::save(const Module &M, StringRef File) {
  std::error_code Error;
  raw_fd_ostream OS(Chosen.Folder + File.str(), Error);
  WriteBitcodeToFile(M, OS, /*ShouldPreserveUseListOrder=*/true);
}

void Session::start(Module &M) {
  if (Code)
    return;
  Code = &M;
  synthesizeDebugInfo(M, Chosen.HasVariables);
  if (Chosen.SaveAt)
    return save(M, Settings::StartFile);
  if (Chosen.Wanted[CodeChange] && Double.emplace(M, Chosen.Folder).isChild())
    return;
  Check.emplace(M, Chosen, Results, /*ByShape=*/false);

  int File = -1;
  std::error_code Error =
      sys::fs::openFileForReadWrite(Chosen.Folder + Settings::StatusFile, File,
                                    sys::fs::CD_CreateAlways, sys::fs::OF_None);
  if (Error || sys::fs::resize_file(File, sizeof(Status)))
    return;
  StatusPage = {File, sys::fs::mapped_file_region::readwrite, sizeof(Status), 0,
                Error};
  if (!Error)
    Now = reinterpret_cast<Status *>(StatusPage.data());
}

void Session::announce(StringRef Pass, StringRef Function) {
  auto Copy = [](auto &To, StringRef From) {
    *copy(From.take_front(To.size() - 1), To.begin()) = 0;
  };
  Copy(Now->Pass, Pass);
  Copy(Now->Function, Function);
  Now->Is = Status::Running;
}

Session::Watched &Session::watched(Function &F) {
  Watched *&W = Functions[&F];
  // A new function may have the address of a deleted one.
  if (!W || W->Code != &F)
    W = &Storage.emplace_back(
        Watched{&F, Check ? &Check->nodes().node(F) : nullptr});
  return *W;
}

void Session::settle(Watched &W) {
  auto *F = cast_or_null<Function>(W.Code);
  if (F && !W.Owed.empty())
    Check->judge({join(W.Owed, "+"), NumSteps}, F);
  W.Owed.clear();
}

/// Judges what has become of the functions of \p Ran.
void Session::look(const Frame &Ran, bool IsSkipped) {
  SmallVector<Function *, 1> Changed;
  SmallVector<const Node *, 1> Gone;
  for (Watched *W : Ran.Functions) {
    auto *F = cast_or_null<Function>(W->Code);
    if (!F || F->isDeclaration()) {
      if (std::exchange(W->Fingerprint, 0))
        Gone.push_back(W->Self);
      continue;
    }
    W->Generation = Generation;
    uint64_t Old = W->Fingerprint;
    if (!IsSkipped)
      W->Fingerprint = fingerprint(*F);
    bool HasChanged = W->Fingerprint != Old;
    if (Double)
      Double->note(*F, Ran.Pass,
                   HasChanged ? std::optional(hashCode(*F)) : std::nullopt,
                   [&] { return listCode(*F); });
    if (!HasChanged)
      continue;
    W->Size = F->getInstructionCount();
    if (Check && Ran.IsLoop && (W->LoopWork += W->Size) > MaxLoopWork)
      W->Owed.insert(Ran.Pass.Name);
    else
      Changed.push_back(F);
  }
  if (Check && !(Changed.empty() && Gone.empty()))
    Check->judge(Ran.Pass, Changed, Gone);
}

/// Adds the functions of \p Unit that \p Into does not have.
void Session::addFunctions(const Any &Unit, Frame &Into) {
  SmallPtrSet<Watched *, 4> Known(from_range, Into.Functions);
  auto Add = [&](const Function &F) {
    if (F.isDeclaration())
      return;
    Watched &W = watched(const_cast<Function &>(F));
    if (!Known.contains(&W))
      Into.Functions.push_back(&W);
  };
  if (const auto *const *F = any_cast<const Function *>(&Unit)) {
    Add(**F);
  } else if (const auto *const *L = any_cast<const Loop *>(&Unit)) {
    Add(*(*L)->getHeader()->getParent());
    Into.IsLoop = true;
  } else if (const auto *const *M = any_cast<const Module *>(&Unit)) {
    for_each(**M, Add);
    Into.Pass.Sees = std::max(Into.Pass.Sees, PassRun::WholeModule);
  } else if (const auto *const *C =
                 any_cast<const LazyCallGraph::SCC *>(&Unit)) {
    for (const LazyCallGraph::Node &N : **C)
      Add(N.getFunction());
    Into.Pass.Sees = std::max(Into.Pass.Sees, PassRun::WholeModule);
    // It may change callers too, which must not be put down to their next pass.
    ++Generation;
  }
}

/// LLVM's passes that use what they know of a function's callers and callees.
static bool isInterprocedural(StringRef Name) {
  static constexpr StringLiteral Names[] = {
      "always-inline", "argpromotion",    "attributor",        "constmerge",
      "coro-",         "deadargelim",     "globalopt",         "globalsplit",
      "inline",        "ipsccp",          "mergefunc",         "module-inline",
      "openmp-opt",    "partial-inliner", "wholeprogramdevirt"};
  return any_of(Names,
                [&](StringRef Known) { return Name.starts_with(Known); });
}

void Session::before(StringRef Name, const Any &Unit) {
  Frame &Next = Running.emplace_back(Frame{{Name, NumSteps++}, {}});
  if (Chosen.SaveAt == Next.Pass.Step) {
    save(*Code, Settings::StepFile);
    _exit(0);
  }
  uint64_t Current = Generation;
  addFunctions(Unit, Next);
  if (Next.Pass.Sees != PassRun::OneFunction && isInterprocedural(Name))
    Next.Pass.Sees = PassRun::Interprocedural;

  Frame Stale{{"(between passes)", Next.Pass.Step, PassRun::Unseen}, {}};
  for (Watched *W : Next.Functions) {
    if (!Next.IsLoop)
      settle(*W);
    if (W->Generation != Current)
      Stale.Functions.push_back(W);
  }
  look(Stale);
  announce(Name, Next.Functions.size() == 1 ? Next.Functions[0]->Code->getName()
                                            : "");
}

/// \p Unit is null if the pass has deleted it.
void Session::after(const Any *Unit, bool ClaimsNoChange) {
  Frame Ran = Running.pop_back_val();
  Now->Is = Status::Checking;
  if (Unit && Ran.Pass.Sees != PassRun::OneFunction)
    addFunctions(*Unit, Ran);
  look(Ran, Ran.IsLoop && ClaimsNoChange &&
                Ran.Functions[0]->Size > MaxDistrustedSize);
}

/// Whether the pass only runs others or asks for an analysis.
static bool isPlumbing(StringRef Class) {
  static constexpr StringLiteral Parts[] = {
      "PassManager",           "PassAdaptor",
      "RequireAnalysisPass",   "InvalidateAnalysisPass",
      "DevirtSCCRepeatedPass", "ModuleInlinerWrapperPass"};
  return any_of(Parts, [&](StringRef Part) { return Class.contains(Part); });
}

static const Module *moduleOf(const Any &Unit) {
  const auto *const *M = any_cast<const Module *>(&Unit);
  return M ? *M : nullptr;
}

void Session::watch(PassInstrumentationCallbacks &Callbacks) {
  // The name of a class is a literal, so its address stands for it.
  auto Names = std::make_shared<DenseMap<const char *, StringRef>>();
  auto NameOf = [Names, &Callbacks](StringRef Class) {
    auto [It, IsNew] = Names->try_emplace(Class.data());
    if (IsNew && !isPlumbing(Class)) {
      StringRef Name = Callbacks.getPassNameForClassName(Class);
      Class.consume_front("(anonymous namespace)::");
      It->second = Name.empty() ? Class : Name;
    }
    return It->second;
  };
  Callbacks.registerBeforeNonSkippedPassCallback(
      [this, NameOf](StringRef Class, const Any &Unit) {
        if (const Module *M = Code ? nullptr : moduleOf(Unit))
          start(const_cast<Module &>(*M));
        if (StringRef Name = NameOf(Class); !Name.empty())
          before(Name, Unit);
      });
  Callbacks.registerAfterPassCallback(
      [this, NameOf](StringRef Class, const Any &Unit,
                     const PreservedAnalyses &Kept) {
        if (!NameOf(Class).empty())
          after(&Unit, Kept.areAllPreserved());
      });
  Callbacks.registerAfterPassInvalidatedCallback(
      [this, NameOf](StringRef Class, const PreservedAnalyses &) {
        if (!NameOf(Class).empty())
          after(nullptr, false);
      });
}

void Session::verify(Module &M) {
  start(M);
  if (!Check)
    return;
  for (Watched &W : Storage)
    settle(W);
  std::string Problems;
  raw_string_ostream OS(Problems);
  bool HasBrokenDebugInfo = false;
  if (verifyModule(M, &OS, &HasBrokenDebugInfo))
    Results.error("the passes leave invalid IR:\n" + Problems);
  else if (!HasBrokenDebugInfo)
    return;
  // A finding says more, and names the pass.
  else if (!Results.explainsInvalid())
    Results.error("the passes leave debug info that LLVM would discard as "
                  "invalid:\n" +
                  Problems);
  finish();
}

void Session::finish() {
  if (Double)
    Double->finish(Results);
  Results.finish();
  _exit(0);
}

} // namespace salvor::check
