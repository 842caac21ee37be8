//===- Interpreter.cpp - Control flow and calls ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Interpreter.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor::check {

Interpreter::Interpreter(World &W, Snapshot &Code)
    : W(W), Code(Code), Stamp(++W.LastStamp), Entered(Code.numBlocks()) {}

void Interpreter::start(Input &Chosen, ArrayRef<StringRef> Names) {
  In = &Chosen;
  NumEvents = 0;
  Next = Code.Insts.data();
  Entered[0] = ++Run;
  Path = {0};
  Edges.clear();
  Heap.clear();
  Zeroed.clear();
  for (Argument &A : Code.Code->args()) {
    Node &N = *Code.Arguments[A.getArgNo()];
    setUnknown(N);
    if (N.Width)
      forEachLeaf(*N.Ty, 0, [&](Type &Ty, unsigned Offset) {
        insertBits(N.Cells, Offset, widthOf(Ty),
                   {In->argument(A, Names[A.getArgNo()], Ty, Offset)});
      });
  }
}

Interpreter::Status Interpreter::enter(const Node &Block) {
  const Node *From = Next->Block;
  unsigned Index = Block.After->BlockIndex;
  Edges.push_back(mix(Next->BlockIndex, Index));
  if (std::exchange(Entered[Index], Run) != Run)
    Path.push_back(Index);

  // All phis read before any writes.
  const Inst *First = Code.block(Index).data();
  SmallVector<Cell, 8> Incoming;
  for (Next = First; Next->Opcode == Instruction::PHI; ++Next) {
    size_t Count = Next->Operands.size() / 2;
    const auto *Edge = find(Next->Operands.drop_front(Count), From);
    if (Edge == Next->Operands.end())
      return Stopped;
    Node &N = **(Edge - Count);
    const Cell *Cells = value(N);
    Incoming.append(Cells, Cells + divideCeil(N.Width, 64));
  }
  const Cell *Cells = Incoming.data();
  for (const Inst &Phi : ArrayRef(First, Next)) {
    copy(*Phi.Self, Cells);
    Cells += divideCeil(Phi.Self->Width, 64);
  }
  return Running;
}

Interpreter::Status Interpreter::branch(const Inst &I, Listener OnEvent) {
  if (I.isJump())
    return enter(*I.Operands[0]);
  if (I.Opcode == Instruction::Ret) {
    std::optional<uint64_t> Hash = signature(I, I.Operands.size());
    if (!Hash)
      return Stopped;
    // After a tail call there is no frame to look at.
    const auto *Last = dyn_cast_or_null<CallInst>(I.Code->getPrevNode());
    OnEvent(I, {*Hash, !Last || !Last->isTailCall(), true});
    return Returned;
  }
  if (!isa<BranchInst, SwitchInst, IndirectBrInst>(I.Code))
    return Stopped;
  Cell Choice = *value(*I.Operands[0]);
  if (!Choice.isDefined() || I.Operands[0]->Width > 64)
    return Stopped;
  if (I.Opcode == Instruction::Br)
    return enter(*I.Operands[Choice.Bits ? 2 : 1]);
  if (auto *Switch = dyn_cast<SwitchInst>(I.Code)) {
    BasicBlock *To = Switch->getDefaultDest();
    for (auto Case : Switch->cases())
      if (Case.getCaseValue()->getZExtValue() == Choice.Bits)
        To = Case.getCaseSuccessor();
    return enter(W.Nodes.node(*To));
  }
  for (const Node *To : I.Operands.drop_front())
    if (addressOf(*To) == Choice.Bits)
      return enter(*To);
  return Stopped;
}

/// A hash of the first operands of \p I, unless one of them is poison.
std::optional<uint64_t> Interpreter::signature(const Inst &I,
                                               unsigned NumOperands) {
  uint64_t Hash = I.isCall() ? 0 : I.Opcode;
  for (Node *N : I.Operands.take_front(NumOperands)) {
    const Cell *Cells = value(*N);
    for (Cell Part : ArrayRef(Cells, divideCeil(N->Width, 64))) {
      if (Part.Poison & ~Part.Unknown)
        return std::nullopt;
      Hash = mix(Hash, W.mayMove(Part.Bits) ? 1 : Part.Bits & ~Part.Unknown);
    }
  }
  return Hash;
}

/// Runs the calls whose effect is known, which are no events.
std::optional<Interpreter::Status> Interpreter::callKnown(const Inst &I) {
  auto Continue = [](bool IsKnown) { return IsKnown ? Running : Stopped; };
  const auto *Call = dyn_cast<CallInst>(I.Code);
  if (!Call)
    return std::nullopt;
  if (I.Operands.back()->Name == "strlen" && Call->arg_size() == 1 &&
      !Call->isNoBuiltin())
    return Continue(measureString(I));
  const auto *Intrinsic = dyn_cast<IntrinsicInst>(Call);
  if (!Intrinsic)
    return std::nullopt;
  if (const auto *Transfer = dyn_cast<MemIntrinsic>(Call))
    return Continue(transfer(I, *Transfer));
  if (Call->isLifetimeStartOrEnd()) {
    if (Slot *S = slotAt(value(*I.Operands[Call->arg_size() - 1])->Bits))
      S->Run = 0;
    return Running;
  }
  if (isa<AssumeInst>(Call)) {
    Cell Holds = *value(*I.Operands[0]);
    return Continue(Holds.isDefined() && Holds.Bits &&
                    !Call->hasOperandBundles());
  }
  if (Call->doesNotAccessMemory() && Call->willReturn())
    return Continue(compute(I));
  // What else touches the program's memory is beyond the checker.
  setUnknown(*I.Self);
  if (Intrinsic->isAssumeLikeIntrinsic() || Call->onlyReadsMemory() ||
      Intrinsic->getIntrinsicID() == Intrinsic::stacksave ||
      Intrinsic->getIntrinsicID() == Intrinsic::stackrestore)
    return Running;
  return any_of(Call->args(),
                [](Value *V) { return V->getType()->isPtrOrPtrVectorTy(); })
             ? std::optional(Stopped)
             : std::nullopt;
}

void Interpreter::setResult(Node &Result, const CallBase &Call,
                            StringRef Callee) {
  setUnknown(Result);
  if (Result.Width)
    forEachLeaf(*Result.Ty, 0, [&](Type &Ty, unsigned Offset) {
      insertBits(Result.Cells, Offset, widthOf(Ty),
                 {In->result(Call, Callee, NumEvents, Ty, Offset)});
    });
}

static bool mayWriteTo(const CallBase &Call, unsigned Argument) {
  return Call.getArgOperand(Argument)->getType()->isPointerTy() &&
         !Call.onlyReadsMemory(Argument) && !Call.isByValArgument(Argument) &&
         isModSet(Call.getMemoryEffects().getModRef(IRMemLocation::ArgMem));
}

Interpreter::Status Interpreter::call(const Inst &I, Listener OnEvent) {
  if (std::optional<Status> Known = callKnown(I)) {
    ++Next;
    return *Known;
  }
  const auto &Call = cast<CallBase>(*I.Code);
  Node &Callee = *I.Operands.back();
  Cell Target = Call.isInlineAsm() ? Cell{1} : *value(Callee);
  std::optional<uint64_t> Hash = signature(I, Call.arg_size());
  if (!Hash || !Target.isDefined() || !Target.Bits ||
      Call.hasFnAttr(Attribute::ReturnsTwice))
    return Stopped;
  Value *Same = Call.getReturnedArgOperand();
  *Hash = mix(*Hash, Target.Bits + (Same != nullptr));

  SmallVector<unsigned, 2> Outputs;
  for (unsigned Index : seq(Call.arg_size())) {
    Cell Argument = *value(*I.Operands[Index]);
    if (!I.Operands[Index]->Ty->isPointerTy() || Argument.Unknown)
      continue;
    if (!Argument.Bits && Call.paramHasNonNullAttr(Index, true))
      return Stopped;
    const Slot *S = slotAt(Argument.Bits);
    if (S ? !mayWriteTo(Call, Index)
          : !Call.paramHasAttr(Index, Attribute::Initializes))
      continue;
    Outputs.push_back(Index);
    *Hash = mix(mix(*Hash, Index),
                S ? S->Size - W.Space.offsetOf(Argument.Bits) : 0);
  }
  OnEvent(I, {*Hash, Call.mayHaveSideEffects(), !Call.willReturn()});

  for (unsigned Index : Outputs)
    overwrite(I, Index);
  StringRef Name = Callee.Is == Node::Global ? Callee.Name : "(pointer)";
  if (Same)
    copy(*I.Self, value(W.Nodes.node(*Same)));
  else
    setResult(*I.Self, Call, Name);
  if (Attribute Kind = Call.getFnAttr(Attribute::AllocKind);
      Kind.isValid() &&
      (Kind.getAllocKind() & AllocFnKind::Zeroed) != AllocFnKind::Unknown)
    Zeroed.insert(W.Space.objectAt(I.Self->Cells->Bits));
  unsigned Number = NumEvents++;
  const auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (Invoke && !Call.doesNotThrow() &&
      (Call.doesNotReturn() || In->throws(Number)))
    return enter(W.Nodes.node(*Invoke->getUnwindDest()));
  if (Call.doesNotReturn() || !isAllowed(Call, I.Self->Cells->Bits))
    return Stopped;
  if (Invoke)
    return enter(W.Nodes.node(*Invoke->getNormalDest()));
  ++Next;
  return Running;
}

Interpreter::Status Interpreter::step(Listener OnEvent) {
  const Inst &I = *Next;
  if (I.isCall())
    return call(I, OnEvent);
  if (Instruction::isTerminator(I.Opcode))
    return branch(I, OnEvent);
  ++Next;
  if (I.Opcode != Instruction::Load && I.Opcode != Instruction::Store)
    return compute(I) ? Running : Stopped;
  if (I.Code->isVolatile()) {
    std::optional<uint64_t> Hash = signature(I, I.Operands.size());
    if (!Hash)
      return Stopped;
    OnEvent(I, {*Hash, true, false});
    ++NumEvents;
  }
  return (I.Opcode == Instruction::Load ? load(I) : store(I)) ? Running
                                                              : Stopped;
}

} // namespace salvor::check
