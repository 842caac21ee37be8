//===- RequiredValues.cpp - The values that a debugger cannot do without --===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The binder gives each variable a term over the values of the optimized IR.
// Any cut through that term will do, so the cheapest one is taken:
//
//   op = *pc; a = op >> 8 & 255; b = op >> 16;      keep op, not a and b
//   sum = p->x + p->y + p->z;                       keep sum, not three loads
//
// What is live anyway is free. Anything else costs as much as it runs often.
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/RequiredValues.h"
#include "CodeGen/LineTable/SourcePositionMap.h"
#include "Equivalence/SymbolResolver.h"
#include "salvor/Term/Lift.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace salvor {

/// How deep the operations of the IR are taken apart.
constexpr unsigned MaxDepth = 24;
/// A debugger is not asked to compute a larger term if the program does.
constexpr unsigned MaxSize = 14;
/// Of the steps that share a location, this many are looked at.
constexpr unsigned MaxSteps = 4;
/// The terms that may be bound for a function, and for each of its
/// instructions.
constexpr uint64_t BaseWork = 200000, WorkPerInstruction = 400;
/// The prices of a value that is gone, and of an arm of a select that is.
constexpr double Lost = 1e30, LostArm = 1e15;

namespace {

/// Terms for the values of a function, and the way back.
class Values final : public Runtime {
public:
  explicit Values(const DataLayout &Layout) : Layout(Layout) {}

  TermContext &terms() override { return Terms; }
  Term valueOf(const Value &V) override { return valueOf(V, 0); }
  Term loadOnEntry(Term, unsigned) override { return nullptr; }
  Term loadAtCall(Term, unsigned) override { return nullptr; }

  /// The values that are \p T. For a loop's count it is the header.
  ArrayRef<Value *> holdersOf(Term T) const {
    auto It = Holders.find(T);
    return It == Holders.end() ? ArrayRef<Value *>() : It->second;
  }

private:
  Term valueOf(const Value &V, unsigned Depth);

  const DataLayout &Layout;
  TermContext Terms;
  DenseMap<const Value *, Term> Lifted;
  DenseMap<Term, SmallVector<Value *, 1>> Holders;
};

class NeedFinder {
public:
  NeedFinder(Subject &In, TrackedModule &Sources, const OptimizedFunction &Code,
             const Selection &Which,
             const SmallPtrSetImpl<const Value *> &Stacked)
      : In(In), Which(Which), Stacked(Stacked), Known(In.F.getDataLayout()),
        Frames(Sources, Code, Known) {}

  Needs run(const TrackedModule &Sources);

private:
  /// How a term is had: from a value, or else from its parts.
  struct Plan {
    double Price;
    Value *Holder = nullptr;
  };

  SmallVector<Term, 3> partsOf(Term T);
  double priceOf(Value &V);
  Plan plan(Term T);
  void commit(Term T);
  void indexRecords(const TrackedModule &Sources);
  void visitRecords(const Frame &F, const DILocalScope *Scope);
  void visit(Frame &F, const DILocalScope *Scope, ArrayRef<unsigned> Steps);
  void visit(Instruction &I, bool WithCallers);
  void visit(BasicBlock &BB);

  Subject &In;
  const Selection &Which;
  const SmallPtrSetImpl<const Value *> &Stacked;
  Values Known;
  SymbolResolver Frames;
  Needs Result;
  Demand Now = {};
  DenseMap<Term, Plan> Plans;
  /// The terms that are provided for up to a later point of the block.
  DenseSet<Term> Settled;
  DenseMap<const DILocalScope *, SmallVector<const SourceVariable *, 4>>
      Visible;
  /// The records of each part of a variable outside the model, by its frame.
  DenseMap<const Frame *,
           MapVector<DebugVariable, SmallVector<const DbgVariableRecord *, 2>>>
      Recorded;
  uint64_t Work = 0, Limit = 0;
};

} // namespace

Term Values::valueOf(const Value &V, unsigned Depth) {
  if (auto It = Lifted.find(&V); It != Lifted.end())
    return It->second;
  unsigned Width = isa<BasicBlock>(V) ? 64 : widthOf(V.getType(), Layout);
  if (!Width || isa<UndefValue>(V))
    return nullptr;
  Term T = nullptr;
  if (!isa<BasicBlock>(V) && Depth < MaxDepth)
    T = lift(Terms, V, Layout, [&](const Value *Operand) {
      return valueOf(*Operand, Depth + 1);
    });
  if (!T)
    T = Terms.opaque(Op::Anchor, Width, Lifted.size());
  Holders[T].push_back(const_cast<Value *>(&V));
  return Lifted[&V] = T;
}

/// What \p T can be computed from. The count of a loop follows from any counter
/// and its start.
SmallVector<Term, 3> NeedFinder::partsOf(Term T) {
  if (!T->isOpaque())
    return SmallVector<Term, 3>(T->operands());
  auto *Header = dyn_cast<BasicBlock>(Known.holdersOf(T)[0]);
  const Loop *L = Header ? In.Loops.getLoopFor(Header) : nullptr;
  BasicBlock *Entry = nullptr;
  BasicBlock *Latch = nullptr;
  if (!L || L->getHeader() != Header ||
      !L->getIncomingAndBackEdge(Entry, Latch))
    return {};
  SmallVector<Term, 3> Best;
  double BestPrice = Lost;
  for (PHINode &Phi : Header->phis()) {
    if (!Phi.getType()->isIntOrPtrTy() || !In.Lives.isUseful(Phi))
      continue;
    Term Counter = Known.valueOf(Phi);
    Term Start = Known.valueOf(*Phi.getIncomingValueForBlock(Entry));
    Term Next = Known.valueOf(*Phi.getIncomingValueForBlock(Latch));
    Term Step = Known.terms().sub(Next, Counter);
    if (!Start || !Step || !Step->is(Op::Constant))
      continue;
    // The counter lives on in its successor.
    Term Now = plan(Next).Price < plan(Counter).Price ? Next : Counter;
    if (double Price = plan(Start).Price + plan(Now).Price; Price < BestPrice) {
      Best = {Start, Now};
      BestPrice = Price;
    }
  }
  return Best;
}

/// Whether \p T takes a long expression, or one that lldb refuses.
static bool isComplex(Term T) {
  return T->size() > MaxSize ||
         anySubterm(T, [](Term Part) { return Part->op() >= Op::FAdd; });
}

double NeedFinder::priceOf(Value &V) {
  if (const auto *Slot = dyn_cast<AllocaInst>(&V);
      isa<Constant>(V) || Stacked.contains(&V) ||
      (Slot && Slot->isStaticAlloca()))
    return 0;
  if (isa<BasicBlock>(V) || !In.Dominators.dominates(&V, Now.At))
    return Lost;
  if (In.Lives.rangeOf(V).covers(Now))
    return 0;
  // Within a tight loop, its own values are shown for as long as they last.
  if (!canHold(*V.getType()) ||
      (In.isTight(*Now.At->getParent()) && In.isTight(definingBlock(V)) &&
       In.Loops.getLoopFor(&definingBlock(V))->contains(Now.At)))
    return Lost;
  double Price = In.frequencyOf(definingBlock(V));
  if (Result.Gaps.contains(&V))
    return Price / 8;
  // A truth value is in the flags, and a dead value is yet to be computed.
  return Price * (V.getType()->isIntegerTy(1) ? 2 : 1) *
         (In.Lives.isUseful(V) || isa<Argument>(V) ? 1 : 2.5);
}

NeedFinder::Plan NeedFinder::plan(Term T) {
  if (T->is(Op::Constant) || Settled.contains(T))
    return {0};
  // This is a lost arm, or a parameter that the optimizer has dropped.
  if (T->is(Op::EntryValue))
    return {LostArm};
  if (auto [It, IsNew] = Plans.try_emplace(T, Plan{Lost}); !IsNew)
    return It->second;
  ++Work;
  Plan Best{Lost};
  for (Value *V : Known.holdersOf(T).take_front(MaxSteps))
    if (double Price = priceOf(*V); Price < Best.Price)
      Best = {Price, V};
  SmallVector<Term, 3> Parts;
  if (Best.Price > 0 && !(Best.Holder && isComplex(T)))
    Parts = partsOf(T);
  if (Parts.empty())
    return Plans[T] = Best;
  double Price = 0;
  for (auto [Index, Part] : enumerate(Parts))
    Price += T->is(Op::Select) && Index ? std::min(plan(Part).Price, LostArm)
                                        : plan(Part).Price;
  // On a tie the parts win, as other variables may share them.
  if (Price <= Best.Price)
    Best = {std::min(Price, Lost)};
  return Plans[T] = Best;
}

void NeedFinder::commit(Term T) {
  Plan Chosen = plan(T);
  if (Chosen.Price >= Lost || T->is(Op::Constant) || T->is(Op::EntryValue) ||
      !Settled.insert(T).second)
    return;
  Value *V = Chosen.Holder;
  if (!V) {
    for (Term Part : partsOf(T))
      commit(Part);
  } else if (isa<Instruction, Argument>(V)) {
    // The phis of a computed goto are known only by what they take.
    if (auto *Phi = dyn_cast<PHINode>(V);
        Result.Used.insert(V) && Phi &&
        isa<IndirectBrInst>(Phi->getParent()->getTerminator()))
      Result.Used.insert_range(
          make_filter_range(Phi->operand_values(), IsaPred<Instruction>));
    if (Chosen.Price > 0)
      Result.Gaps[V].push_back(Now);
  }
}

void NeedFinder::indexRecords(const TrackedModule &Sources) {
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&In.F)) {
    for (Instruction &I : *BB) {
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
        const DISubprogram *Owner =
            R.getVariable()->getScope()->getSubprogram();
        if (R.isDbgValue() && Which.keeps(Owner) &&
            !Sources.models(R.getVariable()))
          Recorded[&Frames.frameOf(Owner, R.getDebugLoc().getInlinedAt())]
                  [DebugVariable(&R)]
                      .push_back(&R);
      }
    }
  }
}

/// A variable outside the model is what the nearest record above says.
void NeedFinder::visitRecords(const Frame &F, const DILocalScope *Scope) {
  auto It = Recorded.find(&F);
  if (It == Recorded.end())
    return;
  for (const auto &[Part, Records] : It->second) {
    if (!isWithin(Scope, Part.getVariable()->getScope()))
      continue;
    auto Nearest = find_if(reverse(Records), [&](const DbgVariableRecord *R) {
      ++Work;
      return R->getParent() == Now.At->getParent()
                 ? !Now.At->comesBefore(R->getInstruction())
                 : In.Dominators.dominates(R->getParent(), Now.At->getParent());
    });
    if (Nearest != Records.rend() && !(*Nearest)->isKillLocation())
      for (const Value *V : (*Nearest)->location_ops())
        if (Term T = Known.valueOf(*V))
          commit(T);
  }
}

void NeedFinder::visit(Frame &F, const DILocalScope *Scope,
                       ArrayRef<unsigned> Steps) {
  visitRecords(F, Scope);
  if (!F.Known || !Which.keeps(F.Subprogram))
    return;
  const FunctionModel &Model = F.Known->Model;
  auto [Variables, IsNew] = Visible.try_emplace(Scope);
  Work += IsNew ? Model.Variables.size() / 4 : 0;
  if (IsNew)
    for (const SourceVariable &V : Model.Variables)
      if (isWithin(Scope, V.Node->getScope()))
        Variables->second.push_back(&V);
  for (unsigned Step : Steps.take_front(MaxSteps)) {
    Point At = Model.Flow.pointOf(Step);
    for (const SourceVariable *V : Variables->second) {
      for (unsigned Slice : seq(V->FirstSlice, V->EndSlice)) {
        ++Work;
        auto [First, Second, Origin] = Frames.bind(F, Model.valueAt(Slice, At));
        // A complex way is taken only if there is no other.
        auto Price = [&](Term Way) {
          Plan P = Way ? plan(Way) : Plan{Lost};
          return P.Price +
                 (Way && !P.Holder && isComplex(Way) ? LostArm / 2 : 0);
        };
        if (First)
          commit(Second && Price(Second) < Price(First) ? Second : First);
      }
    }
  }
}

/// The steps at which a debugger takes \p I to be.
static SmallVector<unsigned, 4> stepsOf(const Instruction &I,
                                        const FunctionModel &Model) {
  SmallVector<unsigned, 4> Steps;
  for (unsigned Step : Model.stepsAt(*I.getDebugLoc())) {
    if (isRealCall(I) && !Model.callAt(Step))
      continue;
    Step = isRealCall(I) ? Step : startOfLine(Model, Step);
    if (Steps.empty() || Steps.back() != Step)
      Steps.push_back(Step);
  }
  return Steps;
}

void NeedFinder::visit(Instruction &I, bool WithCallers) {
  const DILocation *At = I.getDebugLoc();
  Frame &Innermost =
      Frames.frameOf(At->getScope()->getSubprogram(), At->getInlinedAt());
  SmallVector<unsigned, 4> Steps;
  if (Innermost.Known)
    Steps = stepsOf(I, Innermost.Known->Model);
  Now = {&I, isRealCall(I) && !In.RequiredTailCalls.contains(&I)};
  Plans.clear();
  Frames.moveTo(Innermost, Steps.empty() ? None : Steps[0], At, isRealCall(I));
  visit(Innermost, At->getScope(), Steps);
  for (Frame *F = &Innermost; WithCallers && F->Caller; F = F->Caller)
    visit(*F->Caller, F->InlinedAt->getScope(), F->Calls);
}

/// The block is walked backwards, as only the last need of a value counts.
void NeedFinder::visit(BasicBlock &BB) {
  SmallVector<Instruction *, 16> Stops;
  const DILocation *Previous = nullptr;
  for (Instruction &I : make_range(BB.getFirstInsertionPt(), BB.end())) {
    const DILocation *At = I.getDebugLoc();
    // A block with nothing but a jump is to remain empty.
    if (!At || !At->getLine() || !In.Lives.isUseful(I) ||
        I.isLifetimeStartOrEnd() || isa<UnreachableInst>(I) ||
        (I.isTerminator() && BB.getSingleSuccessor() && !Previous))
      continue;
    if (isRealCall(I) || !isSameLine(Previous, At))
      Stops.push_back(&I);
    if (In.RequiredTailCalls.contains(&I))
      break;
    Previous = At;
  }
  Settled.clear();
  std::optional<const DILocation *> LastCall;
  for (Instruction *I : reverse(Stops)) {
    if (Work + Frames.work() >= Limit)
      return;
    const DILocation *Call = I->getDebugLoc().getInlinedAt();
    visit(*I, std::exchange(LastCall, Call) != Call);
  }
}

Needs NeedFinder::run(const TrackedModule &Sources) {
  indexRecords(Sources);
  for (Instruction &I : instructions(In.F))
    if (In.Lives.isUseful(I))
      Known.valueOf(I);
  Limit = BaseWork + (WorkPerInstruction * In.F.getInstructionCount());
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&In.F))
    visit(*BB);
  return std::move(Result);
}

Needs findNeeds(Subject &In, TrackedModule &Sources,
                const OptimizedFunction &Code, const Selection &Which,
                const SmallPtrSetImpl<const Value *> &Stacked) {
  return NeedFinder(In, Sources, Code, Which, Stacked).run(Sources);
}

} // namespace salvor
