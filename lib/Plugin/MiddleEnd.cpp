//===- MiddleEnd.cpp - Salvor's passes in the optimizer -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   at the start              model each function, and mark its anchors
//   after locals become phis  mark the joins
//   at the end                read the markers, and remove them
//
// With link-time optimization, the compiler ends by packing what it knows into
// the bitcode, and the linker starts by unpacking it.
//
// With -fkeep-variables, anchors are pinned at the start, after inlining and
// before vectorizing.
//
//===----------------------------------------------------------------------===//

#include "Plugin/MiddleEnd.h"
#include "Analysis/PrintOptions.h"
#include "Equivalence/TrackingRecords.h"
#include "Equivalence/ValuePrinter.h"
#include "Equivalence/Watches/Watches.h"
#include "KeepVariables/FakeUses.h"
#include "KeepVariables/Members.h"
#include "LTO/Serialization.h"
#include "Plugin/SupportedModes.h"
#include "SourceModel/ModelPrinter.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/FunctionAttrs.h"

using namespace llvm;

namespace salvor {
namespace {

/// Follows a module through the pipeline of one PassBuilder. Each step says
/// whether it has changed more than records.
class PipelineInstrumentation {
public:
  explicit PipelineInstrumentation(const PassBuilder &Builder)
      : Builder(&Builder) {}

  bool readSources(Module &M, ModuleAnalysisManager &);
  bool markJoins(Module &M, ModuleAnalysisManager &);
  bool pinAnchors(Function &F, FunctionAnalysisManager &) { return pin(F); }
  bool finish(Module &M, ModuleAnalysisManager &Analyses);

  void beforePass(StringRef Pass, const Any &Unit);
  /// \p Unit is empty if the pass has deleted it.
  void afterPass(StringRef Pass, const Any &Unit,
                 const PreservedAnalyses &Kept);

  const PassBuilder *Builder;
  /// Whether the pipeline writes bitcode for link-time optimization.
  bool IsPreLink = false;
  bool IsFullLink = false;
  /// Whether the pipeline ends by packing or by finishing.
  bool HasEnd = false;

private:
  void start(Module &M);
  bool pin(Function &F);
  void hideFakeUses(StringRef Pass, bool IsBefore);

  Module *Followed = nullptr;
  std::shared_ptr<ModuleState> Known;
  bool IsFollowing = false;
  bool MayUnpack = true;
  Watches Records;
};

template <typename Unit> struct Step : PassInfoMixin<Step<Unit>> {
  using Action = bool (PipelineInstrumentation::*)(Unit &,
                                                   AnalysisManager<Unit> &);

  Step(std::shared_ptr<PipelineInstrumentation> Shared, Action Run)
      : Shared(std::move(Shared)), Run(Run) {}

  PreservedAnalyses run(Unit &U, AnalysisManager<Unit> &Analyses) const {
    return std::invoke(Run, Shared, U, Analyses) ? PreservedAnalyses::none()
                                                 : PreservedAnalyses::all();
  }
  static StringRef name() { return "Salvor"; }
  static bool isRequired() { return true; }

  std::shared_ptr<PipelineInstrumentation> Shared;
  Action Run;
};

} // namespace

/// The module that this thread has optimized. The optimizer and the code
/// generator are set up apart, and share nothing else.
static thread_local std::pair<const Module *, std::shared_ptr<ModuleState>>
    Finished;

void PipelineInstrumentation::start(Module &M) {
  Finished = {};
  Followed = &M;
  IsFollowing = !M.debug_compile_units().empty() && uncoveredMode(M).empty();
  Known = IsFollowing ? std::make_shared<ModuleState>() : nullptr;
}

bool PipelineInstrumentation::readSources(Module &M, ModuleAnalysisManager &) {
  // Bitcode that has been optimized once has brought its sources with it.
  if (IsFollowing)
    return false;
  start(M);
  if (!IsFollowing)
    return false;
  const Selection &Kept = Known->Kept = Selection(M);
  for (Function &F : M)
    if (!F.isDeclaration() && Kept.keeps(F.getSubprogram()) && canRead(F))
      splitCopies(F);
  Known->Sources.readSources(
      M, IsPreLink, [&](ModuleModel::Entry &Function, SourceSites &Sites) {
        if (Kept.keeps(Function.Model.Subprogram))
          pinJoins(Function, Sites);
      });
  for (Function &F : M) {
    if (F.isDeclaration() || !Kept.keeps(F.getSubprogram()))
      continue;
    keepCallsApart(F);
    pinAll(F, Known->Sources);
  }
  return !Kept.empty();
}

bool PipelineInstrumentation::markJoins(Module &M, ModuleAnalysisManager &) {
  if (!IsFollowing)
    return false;
  Known->Sources.markJoins(M);
  if (isPrintEnabled("model"))
    for (const Function &F : M)
      if (const auto *Entry = Known->Sources.getModel(F.getSubprogram()))
        printModel(errs(), Entry->Model);
  return false;
}

bool PipelineInstrumentation::pin(Function &F) {
  if (!IsFollowing || Known->Kept.empty())
    return false;
  if (!Known->Kept.mayChange(F)) {
    allowMerging(F);
    return false;
  }
  pinMarked(F, Known->Sources, Known->Kept);
  return true;
}

void PipelineInstrumentation::hideFakeUses(StringRef Pass, bool IsBefore) {
  if (IsFollowing && !Known->Kept.empty() &&
      Pass == PostOrderFunctionAttrsPass::name())
    setFakeUsesPure(*Followed, IsBefore);
}

bool PipelineInstrumentation::finish(Module &M,
                                     ModuleAnalysisManager &Analyses) {
  if (!std::exchange(IsFollowing, false))
    return false;
  Known->Sources.readMarkers(
      M,
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager());
  for (Function &F : M)
    removeMarkers(F);
  if (isPrintEnabled("values"))
    for (const Function &F : M)
      printResolvedValues(errs(), F, Known->Sources);
  Finished = {&M, Known};
  return false;
}

static Module &moduleOf(const Any &Unit) {
  return const_cast<Module &>(*any_cast<const Module *>(Unit));
}

/// A link's pipelines have no place for a pass before all others.
void PipelineInstrumentation::beforePass(StringRef Pass, const Any &Unit) {
  if (HasEnd && std::exchange(MayUnpack, false) &&
      isSerialized(moduleOf(Unit))) {
    start(moduleOf(Unit));
    if (IsFollowing)
      deserialize(moduleOf(Unit), *Known);
  }
  if (IsFollowing)
    Records.begin(Pass, Unit, Known->Sources);
  if (Known &&
      is_contained({StringRef("GlobalOptPass"), StringRef("GlobalDCEPass"),
                    StringRef("IPSCCPPass")},
                   Pass))
    Known->Statics.beforePass(moduleOf(Unit));
  hideFakeUses(Pass, true);
}

void PipelineInstrumentation::afterPass(StringRef Pass, const Any &Unit,
                                        const PreservedAnalyses &Kept) {
  hideFakeUses(Pass, false);
  Records.end(Unit, Kept);
  if (Known)
    Known->Statics.afterPass();
  // That pipeline has no place for a pass between inlining and cleaning up.
  if (IsFullLink && Pass == "ModuleInlinerWrapperPass")
    for (Function &F : moduleOf(Unit))
      pin(F);
  // The last pass before bitcode is written, which comes after the sanitizers.
  if (IsPreLink && IsFollowing && Pass == "NameAnonGlobalPass") {
    serialize(moduleOf(Unit), *std::exchange(Known, nullptr));
    IsFollowing = false;
  }
  // An object with both bitcode and machine code is optimized further.
  MayUnpack |= Pass == "EmbedBitcodePass";
}

static void
watchPasses(PassInstrumentationCallbacks &Callbacks,
            const std::shared_ptr<PipelineInstrumentation> &Shared) {
  Callbacks.registerBeforeNonSkippedPassCallback(
      std::bind_front(&PipelineInstrumentation::beforePass, Shared));
  Callbacks.registerAfterPassCallback(
      std::bind_front(&PipelineInstrumentation::afterPass, Shared));
  Callbacks.registerAfterPassInvalidatedCallback(
      [=](StringRef Pass, const PreservedAnalyses &Kept) {
        Shared->afterPass(Pass, Any(), Kept);
      });
}

static void addSteps(PassBuilder &Builder,
                     const std::shared_ptr<PipelineInstrumentation> &Shared) {
  Step<Function> Pin(Shared, &PipelineInstrumentation::pinAnchors);
  auto End = [=](ModulePassManager &Passes, OptimizationLevel Level,
                 ThinOrFullLTOPhase Phase) {
    if (Level == OptimizationLevel::O0)
      return;
    Shared->HasEnd = true;
    Shared->IsFullLink = Phase == ThinOrFullLTOPhase::FullLTOPostLink;
    if (Phase == ThinOrFullLTOPhase::ThinLTOPreLink ||
        Phase == ThinOrFullLTOPhase::FullLTOPreLink)
      Shared->IsPreLink = true;
    else
      Passes.addPass(Step<Module>(Shared, &PipelineInstrumentation::finish));
  };
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(
              Step<Module>(Shared, &PipelineInstrumentation::readSources));
      });
  Builder.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel,
          ThinOrFullLTOPhase Phase) {
        if (Phase != ThinOrFullLTOPhase::ThinLTOPostLink)
          Passes.addPass(
              Step<Module>(Shared, &PipelineInstrumentation::markJoins));
      });
  Builder.registerCGSCCOptimizerLateEPCallback(
      [=](CGSCCPassManager &Passes, OptimizationLevel) {
        Passes.addPass(createCGSCCToFunctionPassAdaptor(auto(Pin)));
      });
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(auto(Pin));
      });
  Builder.registerOptimizerLastEPCallback(End);
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      std::bind_back(End, ThinOrFullLTOPhase::FullLTOPostLink));
}

void addMiddleEndPasses(PassBuilder &Builder) {
  // The plugin may have been loaded twice.
  static thread_local std::weak_ptr<PipelineInstrumentation> Last;
  PassInstrumentationCallbacks *Callbacks =
      Builder.getPassInstrumentationCallbacks();
  if (auto Other = Last.lock();
      !Callbacks || (Other && Other->Builder == &Builder))
    return;
  auto Shared = std::make_shared<PipelineInstrumentation>(Builder);
  Last = Shared;
  watchPasses(*Callbacks, Shared);
  addSteps(Builder, Shared);
}

std::shared_ptr<ModuleState> takeModuleState(const Module &M) {
  auto [Optimized, Known] = std::exchange(Finished, {});
  return Optimized == &M ? std::move(Known) : nullptr;
}

} // namespace salvor
