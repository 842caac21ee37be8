//===- Extraction.cpp - Variables of extracted code -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Extraction.h"
#include "Update/ScopeSet.h"
#include "Update/Substitution.h"
#include "salvor/Update/Scopes.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

/// How many variables of a function are followed. Each region visits them all.
constexpr unsigned MaxVariables = 1024;

namespace {

class Updater {
public:
  Updater(const ExtractedCode &Code, const VariableValues &Before);

  void updateCaller();
  void updateCallee();

private:
  bool isInside(const Value &V) const;
  Value *findInside(Value &V) const;
  Value *findOutside(Value &V) const;
  void killAssigned(BasicBlock::iterator Position);

  const ExtractedCode &Code;
  const VariableValues &Before;
  Function &Callee;
  SmallVector<DbgVariableRecord *, 16> Records;
  /// The variables that change inside, in a way that the caller cannot see.
  SmallDenseSet<VariableId, 8> Assigned;
};

} // namespace

/// Says \p D in front of \p Position, if it can be said there.
static void restate(const Description &D, BasicBlock::iterator Position,
                    Substitution &Values, Substitution::Finder Find) {
  if (!D.Expression->isEntryValue() && all_of(D.operands(), [&](Value *V) {
        return Values.canExpress(*V, Find);
      }))
    Values.rewriteOrKill(D.insert(Position), Find);
}

Updater::Updater(const ExtractedCode &Code, const VariableValues &Before)
    : Code(Code), Before(Before), Callee(*Code.Call->getCalledFunction()) {
  for (Instruction &I : instructions(Callee))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      Records.push_back(&Record);
      Assigned.insert(variableOf(Record));
    }
}

bool Updater::isInside(const Value &V) const {
  const auto *I = dyn_cast<Instruction>(&V);
  return I && I->getFunction() == &Callee;
}

Value *Updater::findInside(Value &V) const {
  if (isInside(V))
    return &V;
  for (Argument &Parameter : Callee.args())
    if (Code.Call->getArgOperand(Parameter.getArgNo()) == &V)
      return &Parameter;
  // After `if (!p)`, p is null. A phi of the call's own block is a new value.
  const BasicBlock *Front = Code.Call->getParent();
  const BasicBlock *From = Front->getSinglePredecessor();
  const auto *Definition = dyn_cast<Instruction>(&V);
  if (!From || (Definition && Definition->getParent() == Front))
    return nullptr;
  return constantOnEdge(V, *From, *Front);
}

Value *Updater::findOutside(Value &V) const {
  if (auto *Parameter = dyn_cast<Argument>(&V);
      Parameter && Parameter->getParent() == &Callee)
    return Code.Call->getArgOperand(Parameter->getArgNo());
  return isInside(V) ? Code.Outputs.lookup(&V) : &V;
}

/// Ends, at \p Position, what held on entry of the variables in Assigned.
void Updater::killAssigned(BasicBlock::iterator Position) {
  SmallDenseSet<std::pair<VariableId, DbgVariableFragmentInfo>, 8> Killed;
  LLVMContext &Context = Callee.getContext();
  Metadata *Unknown =
      ValueAsMetadata::get(PoisonValue::get(Type::getInt1Ty(Context)));
  for (DbgVariableRecord *Record : Records) {
    VariableId Variable = variableOf(*Record);
    if (Record->isDbgDeclare() || Before.hasHome(Variable) ||
        !Killed.insert({Variable, Record->getFragmentOrEntireVariable()})
             .second)
      continue;
    SmallVector<uint64_t, 3> Steps;
    if (auto Part = Record->getFragment())
      Steps = {dwarf::DW_OP_LLVM_fragment, Part->OffsetInBits,
               Part->SizeInBits};
    Description{Record->getVariable(), Record->getDebugLoc(),
                DIExpression::get(Context, Steps), Unknown}
        .insert(Position);
  }
}

void Updater::updateCaller() {
  Substitution Values(Callee.getDataLayout());
  auto Find = [&](Value &V) { return findOutside(V); };
  SmallVector<DbgVariableRecord *, 8> Users;
  for (Instruction &I : instructions(Callee)) {
    Users.clear();
    findDbgUsers(&I, Users);
    for (DbgVariableRecord *Record : Users)
      if (Record->getFunction() != &Callee)
        Values.rewriteOrKill(*Record, Find);
  }

  killAssigned(Code.Call->getIterator());
  // A home is declared once for the whole function, wherever its record is.
  for (const Description *D : Before.atEnd(*Code.Call->getParent()))
    if (D->IsHome && any_of(Records, [&](DbgVariableRecord *Record) {
          return Record->isDbgDeclare() &&
                 variableOf(*Record) == variableOf(*D);
        }))
      restate(*D, Code.Call->getIterator(), Values, Find);
  for (auto [Inside, Outside] : Code.Exits)
    for (const Description *D : Before.atEnd(*Inside))
      if (!D->IsHome && Assigned.contains(variableOf(*D)))
        restate(*D, Outside->getTerminator()->getIterator(), Values, Find);
}

void Updater::updateCallee() {
  Substitution Values(Callee.getDataLayout());
  auto Find = [&](Value &V) { return findInside(V); };
  for (Argument &Parameter : Callee.args())
    Values.workBackFrom(*Code.Call->getArgOperand(Parameter.getArgNo()),
                        Parameter, Find);
  ScopeSet Scopes(to_vector(make_pointer_range(Callee)));

  SmallDenseSet<VariableId, 8> Declared;
  for (DbgVariableRecord *Record : Records) {
    if (Record->isDbgDeclare())
      Declared.insert(variableOf(*Record));
    // The registers that the old function was entered with are out of reach.
    if (Record->getExpression()->isEntryValue())
      Record->setKillLocation();
    Values.rewriteOrKill(*Record, Find);
  }

  BasicBlock::iterator Start =
      Callee.getEntryBlock().getTerminator()->getIterator();
  for (const Description *D : Before.atEnd(*Code.Call->getParent())) {
    VariableId Variable = variableOf(*D);
    if (!Scopes.sees(Variable) || Declared.contains(Variable))
      continue;
    // The back end takes no declaration of a variable that has assignments.
    Description Here = *D;
    if (D->IsHome && Assigned.contains(Variable)) {
      Here.IsHome = false;
      Here.Expression = DIExpression::append(D->Expression, dwarf::DW_OP_deref);
    }
    restate(Here, Start, Values, Find);
  }
}

/// Leaves the records that \p Block starts with in the block before it, where
/// they hold for the caller's frame too.
static void hoistLeadingRecords(BasicBlock &Block, BasicBlock &Before) {
  for (DbgVariableRecord &Record :
       make_early_inc_range(filterDbgVars(Block.front().getDbgRecordRange()))) {
    if (!Record.isDbgValue())
      return;
    Record.removeFromParent();
    Before.insertDbgRecordBefore(&Record, Before.back().getIterator());
  }
}

VariableValues prepareExtraction(ArrayRef<BasicBlock *> Blocks) {
  ScopeSet Scopes(Blocks);
  SmallPtrSet<BasicBlock *, 16> Inside(from_range, Blocks);
  for (BasicBlock *Block : Blocks)
    if (BasicBlock *From = Block->getSinglePredecessor();
        From && From->getSingleSuccessor() && !Inside.contains(From))
      hoistLeadingRecords(*Block, *From);
  Function &F = *Blocks.front()->getParent();
  DenseSet<VariableId> Followed;
  return {F, [&](VariableId Variable) {
            if (!Scopes.sees(Variable))
              return false;
            if (Followed.size() < MaxVariables)
              Followed.insert(Variable);
            return Followed.contains(Variable);
          }};
}

void updateExtracted(const ExtractedCode &Code, const VariableValues &Before) {
  Function &Callee = *Code.Call->getCalledFunction();
  Updater Update(Code, Before);
  Update.updateCaller();
  const DISubprogram *Old = Code.Call->getFunction()->getSubprogram();
  if (!Old) {
    stripDebugInfo(Callee);
    return;
  }
  Update.updateCallee();
  moveScopes(Callee, *Old);
}

} // namespace salvor
