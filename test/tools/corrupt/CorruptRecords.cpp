//===- CorruptRecords.cpp - A plugin that corrupts debug records ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Deletes, duplicates, moves and falsifies debug records throughout the IR
// pipelines. It changes no instruction, and every operand of a record still
// dominates the record.
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;
using namespace salvor;

/// One in this many runs of a function or loop pass is followed by corruption.
constexpr unsigned PassSamplingPeriod = 32;

namespace {

/// Mutates the records of one function.
class RecordCorrupter {
public:
  RecordCorrupter(Function &F, Mutator &Random);

  void mutateRecord(DbgVariableRecord &Record);

private:
  Value *pickOtherValue(Value &Old, const Instruction &Position);
  Instruction *pickPosition(DbgVariableRecord &Record);
  void falsifyRecord(DbgVariableRecord &Record);

  Mutator &Random;
  DominatorTree Dominators;
  DenseMap<Type *, SmallVector<Value *, 0>> ValuesByType;
  /// The instructions that a record may precede.
  SmallVector<Instruction *, 0> Positions;
};

} // namespace

RecordCorrupter::RecordCorrupter(Function &F, Mutator &Random)
    : Random(Random), Dominators(F) {
  for (Argument &Parameter : F.args())
    ValuesByType[Parameter.getType()].push_back(&Parameter);
  for (Instruction &I : instructions(F)) {
    ValuesByType[I.getType()].push_back(&I);
    if (!isa<PHINode>(I) && !I.isEHPad())
      Positions.push_back(&I);
  }
}

/// Returns a constant or a value that dominates \p Position, of \p Old's type.
Value *RecordCorrupter::pickOtherValue(Value &Old,
                                       const Instruction &Position) {
  Type *Ty = Old.getType();
  if (Random.pickNumber(4))
    if (Value *Other = Random.pickElement(ValuesByType[Ty], [&](Value *V) {
          return V != &Old && Dominators.dominates(V, &Position);
        }))
      return Other;
  if (const auto *Integer = dyn_cast<ConstantInt>(&Old))
    return ConstantInt::get(Ty, Integer->getValue() + Random.pickOffset());
  if (Ty->isIntOrIntVectorTy())
    return ConstantInt::get(Ty, APInt::getZero(Ty->getScalarSizeInBits()) +
                                    Random.pickOffset());
  if (Ty->isFPOrFPVectorTy())
    return ConstantFP::get(Ty, static_cast<double>(Random.pickOffset()));
  return Constant::getNullValue(Ty);
}

/// Returns an instruction that all operands of \p Record dominate, or null.
/// Half of the choices prefer the record's own block.
Instruction *RecordCorrupter::pickPosition(DbgVariableRecord &Record) {
  SmallVector<Value *, 4> Operands(Record.location_ops());
  if (Record.isDbgAssign() && Record.getAddress())
    Operands.push_back(Record.getAddress());
  auto IsDominated = [&](Instruction *I) {
    return all_of(Operands,
                  [&](Value *V) { return Dominators.dominates(V, I); });
  };
  if (Random.pickNumber(2))
    return Random.pickElement(Positions, IsDominated);
  BasicBlock &BB = *Record.getParent();
  SmallVector<Instruction *> InBlock(
      make_pointer_range(make_range(BB.getFirstInsertionPt(), BB.end())));
  return Random.pickElement(InBlock, IsDominated);
}

void RecordCorrupter::falsifyRecord(DbgVariableRecord &Record) {
  const Instruction &Position = *Record.getInstruction();
  if (Record.isDbgAssign() && Record.getAddress() && !Random.pickNumber(3)) {
    Record.setAddress(pickOtherValue(*Record.getAddress(), Position));
  } else if (Record.location_ops().empty() || !Random.pickNumber(3)) {
    Record.setExpression(Random.falsifyExpression(
        *Record.getExpression(), Record.isAddressOfVariable()));
  } else {
    unsigned Index = Random.pickNumber(Record.getNumVariableLocationOps());
    Record.replaceVariableLocationOp(
        Index, pickOtherValue(*Record.getVariableLocationOp(Index), Position));
  }
}

void RecordCorrupter::mutateRecord(DbgVariableRecord &Record) {
  Mutation Kind = Random.pickMutation();
  if (Kind == Mutation::Falsify)
    falsifyRecord(Record);
  if (Kind == Mutation::Duplicate || Kind == Mutation::Move)
    if (Instruction *Position = pickPosition(Record))
      Position->getParent()->insertDbgRecordBefore(Record.clone(),
                                                   Position->getIterator());
  if (Kind == Mutation::Delete || Kind == Mutation::Move)
    Record.eraseFromParent();
}

/// Corrupts the records in \p Blocks, which are blocks of \p F.
static void corruptBlocks(Function &F, ArrayRef<BasicBlock *> Blocks,
                          Mutator &Random) {
  SmallVector<DbgVariableRecord *> Records;
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB)
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        Records.push_back(&Record);
  if (Records.empty())
    return;
  RecordCorrupter Corrupter(F, Random);
  for (DbgVariableRecord *Record : Records)
    Corrupter.mutateRecord(*Record);
}

static void corruptUnit(Function &F, Mutator &Random) {
  corruptBlocks(F, to_vector(make_pointer_range(F)), Random);
}

static void corruptUnit(Loop &L, Mutator &Random) {
  corruptBlocks(*L.getHeader()->getParent(), L.getBlocks(), Random);
}

static void corruptUnit(Module &M, Mutator &Random) {
  for (Function &F : M)
    corruptUnit(F, Random);
}

static void corruptUnit(LazyCallGraph::SCC &Component, Mutator &Random) {
  for (LazyCallGraph::Node &Node : Component)
    corruptUnit(Node.getFunction(), Random);
}

namespace {

template <typename Unit> struct CorruptPass : PassInfoMixin<CorruptPass<Unit>> {
  explicit CorruptPass(std::shared_ptr<Mutator> Random)
      : Random(std::move(Random)) {}

  template <typename... Rest> PreservedAnalyses run(Unit &U, Rest &...) {
    corruptUnit(U, *Random);
    return PreservedAnalyses::all();
  }
  static StringRef name() { return "CorruptRecords"; }

  std::shared_ptr<Mutator> Random;
};

/// The same for the code generator's pass manager.
class LegacyCorruptPass final : public FunctionPass {
public:
  static inline char ID;

  explicit LegacyCorruptPass(unsigned Stream)
      : FunctionPass(ID), Random(Stream) {}

  StringRef getPassName() const override { return "Corrupt debug records"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    corruptUnit(F, Random);
    return false;
  }

private:
  Mutator Random;
};

} // namespace

/// Returns a callback for any extension point whose passes run on a \p Unit.
template <typename Unit>
static auto createCallback(const std::shared_ptr<Mutator> &Random) {
  return
      [=](auto &Passes, auto...) { Passes.addPass(CorruptPass<Unit>(Random)); };
}

/// Module passes are not sampled, since some precede the start of the pipeline,
/// where the front end's records define what the source means.
static void samplePasses(PassInstrumentationCallbacks &Callbacks,
                         const std::shared_ptr<Mutator> &Random) {
  Callbacks.registerAfterPassCallback(
      [=](StringRef, const Any &Unit, const PreservedAnalyses &) {
        if (Random->pickNumber(PassSamplingPeriod))
          return;
        if (const auto *F = any_cast<const Function *>(&Unit))
          corruptUnit(const_cast<Function &>(**F), *Random);
        else if (const auto *L = any_cast<const Loop *>(&Unit))
          corruptUnit(const_cast<Loop &>(**L), *Random);
      });
}

static void addMiddleEndPasses(PassBuilder &Builder) {
  auto Random = std::make_shared<Mutator>(0);
  auto OnModule = createCallback<Module>(Random);
  auto OnFunction = createCallback<Function>(Random);
  auto OnLoop = createCallback<Loop>(Random);
  Builder.registerPipelineEarlySimplificationEPCallback(OnModule);
  Builder.registerPeepholeEPCallback(OnFunction);
  Builder.registerLateLoopOptimizationsEPCallback(OnLoop);
  Builder.registerLoopOptimizerEndEPCallback(OnLoop);
  Builder.registerScalarOptimizerLateEPCallback(OnFunction);
  Builder.registerCGSCCOptimizerLateEPCallback(
      createCallback<LazyCallGraph::SCC>(Random));
  Builder.registerOptimizerEarlyEPCallback(OnModule);
  Builder.registerVectorizerStartEPCallback(OnFunction);
  Builder.registerVectorizerEndEPCallback(OnFunction);
  Builder.registerOptimizerLastEPCallback(OnModule);
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(OnModule);
  Builder.registerFullLinkTimeOptimizationLastEPCallback(OnModule);
  if (auto *Callbacks = Builder.getPassInstrumentationCallbacks())
    samplePasses(*Callbacks, Random);
}

/// Corrupts before and after loop strength reduction, and after CodeGenPrepare.
static void addBackEndPasses(TargetMachine &, legacy::PassManagerBase &,
                             TargetPassConfig *Config) {
  std::array<AnalysisID, 3> Predecessors = {
      &BasicAAWrapperPass::ID, &GCLoweringID,
      Pass::lookupPassInfo(StringRef("codegenprepare"))->getTypeInfo()};
  for (auto [Index, Predecessor] : enumerate(Predecessors))
    Config->insertPass(Predecessor, new LegacyCorruptPass(Index + 1));
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  static const RegisterTargetPassConfigCallback BackEnd(addBackEndPasses);
  return {LLVM_PLUGIN_API_VERSION, "corrupt-records", "", addMiddleEndPasses};
}
