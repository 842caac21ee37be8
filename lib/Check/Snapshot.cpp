//===- Snapshot.cpp - A function as it was at one time --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Snapshot.h"
#include "llvm/CodeGen/AssignmentTrackingAnalysis.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor::check {

static Node::Sort sortOf(const Value &V) {
  if (isa<Instruction>(V))
    return Node::Instruction;
  if (isa<BasicBlock>(V))
    return Node::Block;
  if (isa<Argument>(V))
    return Node::Argument;
  if (isa<GlobalValue>(V))
    return Node::Global;
  return isa<ConstantData>(V) ? Node::Data : Node::Constant;
}

Node::Node(Tracker &Owner, Value &V, unsigned Id)
    : CallbackVH(isa<ConstantData>(V) ? nullptr : &V), Is(sortOf(V)), Id(Id),
      Ty(V.getType()), Owner(Owner), Immortal(&V) {}

void Node::deleted() {
  Owner.Nodes.erase(getValPtr());
  setValPtr(nullptr);
}

void Node::allUsesReplacedWith(Value *New) { Replacement = &Owner.node(*New); }

const Node *Node::latest() const {
  // Two values may have replaced each other in turn.
  constexpr unsigned MaxReplacements = 16;
  const Node *N = this;
  for (unsigned Count = 0;
       !N->After && N->Replacement && Count < MaxReplacements; ++Count)
    N = N->Replacement;
  return N;
}

bool Inst::isCode() const {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(Code))
    return !Intrinsic->isAssumeLikeIntrinsic();
  return !isa<PHINode, AllocaInst, UnreachableInst, LandingPadInst, FreezeInst,
              BitCastInst, ExtractValueInst, InsertValueInst>(Code);
}

DIExpression::FragmentInfo Record::fragment() const {
  if (auto Part = Expression->getFragmentInfo())
    return *Part;
  return {Variable->getSizeInBits().value_or(0), 0};
}

void Snapshot::link(const Inst *Node::*Side, bool IsLinked) const {
  for (const Inst &I : Insts)
    I.Self->*Side = I.Block->*Side = IsLinked ? &I : nullptr;
}

Node &Tracker::node(Value &V) {
  Node *&N = Nodes[&V];
  if (!N)
    N = &Storage.emplace_back(*this, V, Storage.size());
  // A new instruction often takes its name after it has replaced the old one.
  if (V.hasName() && N->Name.empty())
    N->Name = V.getName().copy(Text);
  return *N;
}

unsigned Tracker::number(VariableId Variable) {
  auto [It, IsNew] = Numbers.try_emplace(Variable, Numbers.size());
  if (IsNew && ByShape) {
    const DILocalVariable &V = *Variable.first;
    uint64_t Shape = hash_combine(
        V.getName(), V.getLine(),
        hash_combine_range(shapeOf(V.getScope(), Variable.second)));
    It->second = NumbersByShape.try_emplace(Shape, It->second).first->second;
  }
  return It->second;
}

Record Tracker::describe(Snapshot &S, const DILocalVariable *Variable,
                         const DILocation *At, const DIExpression *Expression,
                         Metadata *Operands) {
  RawLocationWrapper Location(Operands);
  Record R{.Code = nullptr,
           .Variable = Variable,
           .At = At,
           .Expression = Expression,
           .Operands = {},
           .Number = number({Variable, At->getInlinedAt()}),
           .Position = 0,
           .IsKilled = Location.isKillLocation(Expression),
           .IsDeclare = false};
  if (R.IsKilled)
    return R;
  SmallVector<Node *, 4> Values;
  for (Value *V : Location.location_ops())
    Values.push_back(&node(*V));
  R.Operands = ArrayRef(Values).copy(S.Storage);
  return R;
}

void Tracker::add(Snapshot &S, Instruction &I, Node &Block) {
  for (DbgVariableRecord &Code : filterDbgVars(I.getDbgRecordRange())) {
    // The verifier has the last word on a record that a pass has broken.
    // Nobody asks a debugger for a variable that has no name.
    if (!Code.getDebugLoc() || !Code.getRawLocation() || !Code.getVariable() ||
        !Code.getVariable()->getRawName())
      continue;
    Record &R = S.Records.All.emplace_back(
        describe(S, Code.getVariable(), Code.getDebugLoc(),
                 Code.getExpression(), Code.getRawLocation()));
    R.Code = &Code;
    R.Position = S.Insts.size();
    R.IsDeclare = Code.isDbgDeclare();
    R.HasHome = Code.isDbgAssign() && !Code.isKillAddress();
  }
  S.Records.Starts.push_back(S.Records.All.size());

  if (MDNode *Loop =
          I.isTerminator() ? I.getMetadata(LLVMContext::MD_loop) : nullptr)
    for (const MDOperand &Property : Loop->operands())
      if (const auto *At = dyn_cast_or_null<DILocation>(Property))
        S.LoopLocations.emplace_back(At, S.Insts.size());

  SmallVector<Node *, 8> Operands;
  for (Value *V : I.operand_values())
    Operands.push_back(&node(*V));
  if (auto *Phi = dyn_cast<PHINode>(&I))
    for (BasicBlock *From : Phi->blocks())
      Operands.push_back(&node(*From));
  auto *Compare = dyn_cast<CmpInst>(&I);
  S.Insts.push_back({&node(I), &Block, &I, I.getDebugLoc(),
                     ArrayRef(Operands).copy(S.Storage), S.numBlocks(),
                     uint8_t(I.getOpcode()),
                     uint8_t(Compare ? Compare->getPredicate() : 0)});
}

/// By the numbers of the blocks. A branch on a constant has one edge.
static BitVector findReachable(Function &F) {
  BitVector IsReached(F.getMaxBlockNumber());
  for (SmallVector<BasicBlock *, 16> Pending{&F.front()}; !Pending.empty();) {
    BasicBlock *Block = Pending.pop_back_val();
    if (IsReached[Block->getNumber()])
      continue;
    IsReached.set(Block->getNumber());
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (auto *Fixed = Branch && Branch->isConditional()
                          ? dyn_cast<ConstantInt>(Branch->getCondition())
                          : nullptr)
      Pending.push_back(Branch->getSuccessor(Fixed->isZero()));
    else
      append_range(Pending, successors(Block));
  }
  return IsReached;
}

std::unique_ptr<Snapshot> Tracker::take(Function &F) {
  auto S = std::make_unique<Snapshot>();
  S->Code = &F;
  for (Argument &A : F.args())
    S->Arguments.push_back(&node(A));
  BitVector IsReached = findReachable(F);
  for (BasicBlock &Block : F) {
    if (!IsReached[Block.getNumber()])
      continue;
    Node &Self = node(Block);
    for (Instruction &I : Block)
      add(*S, I, Self);
    S->Starts.push_back(S->Insts.size());
  }
  S->link(&Node::After);
  return S;
}

RecordTable Tracker::lowerAssignments(Snapshot &S) {
  FunctionAnalysisManager Unused;
  FunctionVarLocs Lowered =
      DebugAssignmentTrackingAnalysis().run(*S.Code, Unused);
  RecordTable Table;
  auto Add = [&](const VarLocInfo *Begin, const VarLocInfo *End,
                 bool IsDeclare) {
    for (const VarLocInfo &Info : make_range(Begin, End)) {
      Record &R = Table.All.emplace_back(
          describe(S, Lowered.getDILocalVariable(&Info), Info.DL, Info.Expr,
                   Info.Values.getRawLocation()));
      R.Position = Table.Starts.size() - 1;
      R.IsDeclare = IsDeclare;
    }
  };
  Add(Lowered.single_locs_begin(), Lowered.single_locs_end(), true);
  for (const Inst &I : S.Insts) {
    Add(Lowered.locs_begin(I.Code), Lowered.locs_end(I.Code), false);
    Table.Starts.push_back(Table.All.size());
  }
  return Table;
}

uint64_t fingerprint(const Function &F) {
  uint64_t Hash = 0;
  auto Mix = [&](const void *Part, uint64_t Bits = 0) {
    Hash = rotl((Hash ^ (bit_cast<uintptr_t>(Part) + (Bits << 48))) *
                    0x9e3779b97f4a7c15,
                29);
  };
  Mix(F.getSubprogram());
  for (const BasicBlock &Block : F) {
    Mix(&Block);
    for (const Instruction &I : Block) {
      const auto *Compare = dyn_cast<CmpInst>(&I);
      Mix(&I, (I.getOpcode() << 8) | I.getRawSubclassOptionalData());
      Mix(I.getDebugLoc().get(), Compare ? Compare->getPredicate() : 0);
      for (const Value *V : I.operand_values())
        Mix(V);
      if (!I.DebugMarker)
        continue;
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
        const auto *One = dyn_cast_or_null<ValueAsMetadata>(R.getRawLocation());
        Mix(R.getRawLocation());
        Mix(One ? One->getValue() : nullptr);
        Mix(R.getRawExpression());
        Mix(R.getRawVariable());
        Mix(R.getDebugLoc().get());
        Mix(R.isDbgAssign() ? R.getRawAddress() : nullptr);
      }
    }
  }
  return Hash;
}

SmallVector<uint64_t, 8> shapeOf(const DILocalScope *Scope,
                                 const DILocation *InlinedAt) {
  SmallVector<uint64_t, 8> Shape;
  while (true) {
    if (const auto *Block = dyn_cast<DILexicalBlock>(Scope))
      Shape.push_back(hash_combine(Block->getLine(), Block->getColumn()));
    if (const auto *Inner = dyn_cast<DILexicalBlockBase>(Scope)) {
      Scope = Inner->getScope();
      continue;
    }
    if (!InlinedAt)
      return Shape;
    Shape.push_back(hash_combine(Scope->getName(), InlinedAt->getLine(),
                                 InlinedAt->getColumn()));
    Scope = InlinedAt->getScope();
    InlinedAt = InlinedAt->getInlinedAt();
  }
}

bool isInScope(const Record &R, const DILocation *At) {
  bool IsInside = false;
  forEachScope(At, [&](const DILocalScope *Scope, const DILocation *InlinedAt,
                       unsigned) {
    IsInside |=
        Scope == R.Variable->getScope() && InlinedAt == R.At->getInlinedAt();
  });
  return IsInside;
}

} // namespace salvor::check
