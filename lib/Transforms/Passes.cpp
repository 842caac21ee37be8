//===- Passes.cpp - The names of Salvor's passes --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/Passes.h"
#include "salvor/Transforms/MergeCommon.h"
#include "salvor/Transforms/OutlineCold.h"
#include "salvor/Transforms/Simplify.h"
#include "salvor/Transforms/Synthesize.h"
#include "salvor/Transforms/ThreadJumps.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace salvor {

/// Sets up a pass from what follows its name, and returns whether that is
/// valid. A cl::opt would abort the process when a second copy of the plugin is
/// loaded.
template <typename PassT> static bool configure(PassT &, StringRef Parameters) {
  return Parameters.empty();
}

static bool configure(OutlineColdPass &Pass, StringRef Parameters) {
  return Parameters.empty() ||
         (Parameters.consume_front("<cost=") && Parameters.consume_back(">") &&
          !Parameters.getAsInteger(10, Pass.CallCost));
}

static bool configure(SynthesizePass &Pass, StringRef Parameters) {
  Pass.HasVariables = Parameters.empty();
  return Parameters.empty() || Parameters == "<locations>";
}

/// Registers \p PassT, which runs in a \p ManagerT, as \p Name.
template <typename ManagerT, typename PassT>
static void add(PassBuilder &Builder, StringRef Name) {
  if (auto *Callbacks = Builder.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(PassT::name(), Name);
  Builder.registerPipelineParsingCallback(
      [Name](StringRef Wanted, ManagerT &Manager,
             ArrayRef<PassBuilder::PipelineElement> Inner) {
        PassT Pass;
        if (!Wanted.consume_front(Name) || !configure(Pass, Wanted) ||
            !Inner.empty())
          return false;
        Manager.addPass(std::move(Pass));
        return true;
      });
}

void registerPasses(PassBuilder &Builder) {
  add<FunctionPassManager, MergeCommonPass>(Builder, "salvor-merge-common");
  add<ModulePassManager, OutlineColdPass>(Builder, "salvor-outline-cold");
  add<FunctionPassManager, SimplifyPass>(Builder, "salvor-simplify");
  add<ModulePassManager, SynthesizePass>(Builder, "salvor-synthesize");
  add<FunctionPassManager, ThreadJumpsPass>(Builder, "salvor-thread-jumps");
}

} // namespace salvor
