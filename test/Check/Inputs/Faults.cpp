//===- Faults.cpp - Passes that each commit one fault ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include <csignal>

using namespace llvm;

static SmallVector<DbgVariableRecord *> recordsOf(Function &F) {
  SmallVector<DbgVariableRecord *> Records;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
      Records.push_back(&R);
  return Records;
}

static void dropLines(Function &F) {
  for (Instruction &I : instructions(F))
    if (isa<BinaryOperator>(I))
      I.setDebugLoc({});
}

static void flattenBlocks(Function &F) {
  for (Instruction &I : instructions(F))
    if (DILocation *At = I.getDebugLoc())
      I.setDebugLoc(
          DILocation::get(F.getContext(), At->getLine(), At->getColumn(),
                          At->getScope()->getSubprogram(), At->getInlinedAt()));
}

static void killRecords(Function &F) {
  for (DbgVariableRecord *R : recordsOf(F))
    R->setKillLocation();
}

static void underflow(Function &F) {
  for (DbgVariableRecord *R : recordsOf(F))
    R->setExpression(DIExpression::get(
        F.getContext(), {dwarf::DW_OP_plus, dwarf::DW_OP_stack_value}));
}

/// Gives each half of a 64-bit operand the whole expression.
static void splitBlindly(Function &F) {
  for (DbgVariableRecord *R : recordsOf(F)) {
    if (!R->getExpression()->isImplicit())
      continue;
    IRBuilder<> Builder(&F.front().front());
    for (uint64_t Offset : {0, 32}) {
      DbgVariableRecord *Half = R->clone();
      Half->replaceVariableLocationOp(
          0U, Builder.CreateTrunc(Builder.CreateLShr(R->getValue(), Offset),
                                  Builder.getInt32Ty()));
      SmallVector<uint64_t> Elements(R->getExpression()->getElements());
      Elements.append({dwarf::DW_OP_LLVM_fragment, Offset, 32});
      Half->setExpression(DIExpression::get(F.getContext(), Elements));
      Half->insertBefore(R);
    }
    R->eraseFromParent();
  }
}

static void addCall(Function &F) {
  CallInst::Create(F.getParent()->getOrInsertFunction(
                       "hook", Type::getVoidTy(F.getContext())),
                   "", F.front().begin());
}

static void breakDominance(Function &F) {
  F.front().front().moveAfter(F.front().front().getNextNode());
}

static void crash(Function &F) {
  if (F.getName() == "fatal")
    std::raise(SIGSEGV);
}

namespace {

template <void (&Fault)(Function &)>
struct FaultPass : PassInfoMixin<FaultPass<Fault>> {
  /// The checker must not rely on what a pass says it has preserved.
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    Fault(F);
    return PreservedAnalyses::all();
  }
};

} // namespace

template <void (&Fault)(Function &)>
static void add(PassBuilder &Builder, StringRef Name) {
  Builder.registerPipelineParsingCallback(
      [Name](StringRef Wanted, FunctionPassManager &Passes,
             ArrayRef<PassBuilder::PipelineElement>) {
        if (Wanted == Name)
          Passes.addPass(FaultPass<Fault>());
        return Wanted == Name;
      });
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "faults", "", [](PassBuilder &Builder) {
            add<dropLines>(Builder, "drop-lines");
            add<flattenBlocks>(Builder, "flatten-blocks");
            add<killRecords>(Builder, "kill-records");
            add<underflow>(Builder, "underflow");
            add<splitBlindly>(Builder, "split-blindly");
            add<breakDominance>(Builder, "break-dominance");
            add<addCall>(Builder, "add-call");
            add<crash>(Builder, "crash");
            Builder.registerPeepholeEPCallback(
                [](FunctionPassManager &Passes, OptimizationLevel) {
                  Passes.addPass(FaultPass<crash>());
                });
          }};
}
