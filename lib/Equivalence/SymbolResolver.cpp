//===- SymbolResolver.cpp - Source terms in terms of the running code -----===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Operations are always taken from the source. An anchor is found
//
//   any             where its marker says
//   an argument     as the term that an inlined call passes
//   a call result   as the term that the callee returns
//   a load          in an object, or in memory that nothing has written since
//   a join          as a select on the branches before it
//   a loop's value  from the number of the iteration
//
// A marker that has come to name a computed value may have been rewritten to
// suit that value's users, so the source is believed before it.
//
//===----------------------------------------------------------------------===//

#include "Equivalence/SymbolResolver.h"
#include "Equivalence/MemoryResolver.h"
#include "salvor/Dwarf/Expression.h"
#include "salvor/Term/Equality.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxDepth = 96;
/// How many calls deep a result is computed that the optimizer did not inline.
constexpr unsigned MaxImaginedCalls = 3;
/// How many blocks are searched for a write.
constexpr unsigned MaxQuietBlocks = 16;

Frame &SymbolResolver::frameOf(const DISubprogram *Subprogram,
                               const DILocation *InlinedAt) {
  if (Frame *Known = Inlined.lookup({Subprogram, InlinedAt}))
    return *Known;
  Frame *Caller = InlinedAt ? &frameOf(InlinedAt->getScope()->getSubprogram(),
                                       InlinedAt->getInlinedAt())
                            : nullptr;
  Frame &F = Frames.emplace_back(
      Frame{Subprogram, InlinedAt, Sources.getModel(Subprogram), Caller});
  if (Caller && Caller->Known)
    F.Calls = Caller->Known->Model.findCalls(*InlinedAt, Subprogram);
  return *(Inlined[{Subprogram, InlinedAt}] = &F);
}

bool SymbolResolver::moveTo(Frame &Innermost, unsigned Step,
                            const DILocation *At, bool IsCall) {
  Location = At;
  std::optional<Point> Next = Code.pointOf(At);
  bool HasMoved = std::exchange(Where, Next) != Next;
  HasMoved |= std::exchange(IsAtCall, IsCall) || IsCall;
  Frame *Callee = nullptr;
  for (Frame *F = &Innermost; F; Callee = F, F = F->Caller) {
    F->Callee = Callee;
    Point Now{None, None};
    if (Step != None && F->Known)
      Now = F->Known->Model.Flow.pointOf(Step);
    HasMoved |= std::exchange(F->Now, Now).Block != Now.Block;
    Step = F->Calls.empty() ? None : F->Calls[0];
  }
  Stamp += HasMoved;
  return HasMoved;
}

ResolvedValue
SymbolResolver::bindOperation(Term T,
                              function_ref<ResolvedValue(Term)> BindOperand) {
  if (T->is(Op::Constant))
    return {Terms.constant(T->value())};
  SmallVector<Term, 3> First;
  SmallVector<Term, 3> Second;
  unsigned NumLost = 0;
  Provenance Origin = Provenance::Derived;
  for (Term Operand : T->operands()) {
    ResolvedValue B = BindOperand(Operand);
    Origin = std::max(Origin, B.Origin);
    if (T->is(Op::Select) && First.empty() && B.First &&
        B.First->is(Op::Constant))
      return BindOperand(T->operand(B.First->payload() ? 1 : 2));
    // The other arm of a select may still be the one that counts.
    if (!B.First && (!T->is(Op::Select) || First.empty() || NumLost++))
      return {};
    First.push_back(B.First
                        ? B.First
                        : unavailable(Terms, Operand->width(), Operand->id()));
    Second.push_back(B.Second ? B.Second : First.back());
  }
  ResolvedValue Result{Terms.rebuild(T, First), nullptr, Origin};
  Term Other = First == Second ? nullptr : Terms.rebuild(T, Second);
  return Other && !isUnavailable(Other) ? Result.orElse({Other}) : Result;
}

ResolvedValue SymbolResolver::bindOptimized(Term T) {
  if (!T)
    return {};
  if (auto It = Translated.find(T); It != Translated.end())
    return It->second;
  ResolvedValue Result;
  if (T->is(Op::Anchor)) {
    const OptimizedValue &V = Code.valueOf(T);
    // CodeGenPrepare widens values in place. Where it thinks better of that, it
    // leaves the handle of an extension on the narrow operand.
    Result.First =
        Terms.trunc(V.Handle ? Target.valueOf(*V.Handle) : nullptr, T->width());
    // A phi is worth both ways, as its register is often the first to go.
    if (!Result.First || isa_and_present<PHINode>(V.Handle))
      Result = Result.orElse(bindOptimized(V.Structure));
  } else {
    Result = bindOperation(T, [&](Term Part) { return bindOptimized(Part); });
  }
  if (Result.First)
    Result.Origin = Provenance::TrackingRecord;
  return Translated[T] = Result;
}

ResolvedValue SymbolResolver::bind(Frame &F, Term T) {
  if (!T || isUnavailable(T))
    return {};
  if (T->is(Op::Constant))
    return {Terms.constant(T->value())};
  Frame::Memo &Memo = F.Memos[T];
  if (Memo.Stamp == Stamp)
    return Memo.Value;
  if (Depth >= MaxDepth)
    return {};
  Memo = {Stamp, {}};
  ++Work;
  ++Depth;
  ResolvedValue Result =
      T->is(Op::Anchor)
          ? bindAnchor(F, T)
          : bindOperation(T, [&](Term Part) { return bind(F, Part); });
  if (!Result.Second)
    Result = Result.orElse(readAfterLoop(F, T));
  --Depth;
  assert((!Result.First || Result.First->width() == T->width()) &&
         "a value must keep its width");
  return F.Memos[T].Value = Result;
}

/// How many loops of \p Flow have \p From but not \p To.
static unsigned loopsLeft(const Graph &Flow, unsigned From, unsigned To) {
  unsigned Count = 0;
  for (unsigned Loop = Flow.block(From).Loop;
       Loop != None && (To == None || !Flow.loopContains(Loop, To));
       Loop = Flow.block(Loop).OuterLoop)
    ++Count;
  return Count;
}

/// The value of the optimized code that the marker of \p A names.
Term SymbolResolver::getTrackedValue(Frame &F, const SourceSymbol &A) {
  return Sources.terms().extract(getRecordValue(F, A), A.MarkerOffset, A.Width);
}

/// The whole value of that marker, which several symbols may share.
Term SymbolResolver::getRecordValue(Frame &F, const SourceSymbol &A) {
  const SSAVariable *Marks =
      A.Marker && F.HasMarkers ? Code.cellOf({A.Marker, F.InlinedAt}) : nullptr;
  if (!Marks)
    return nullptr;
  unsigned Left = loopsLeft(F.Known->Model.Flow, A.At.Block, F.Now.Block);
  if (!Where)
    return Marks->assignments().size() == 1 && !Left
               ? Marks->assignments()[0].Value
               : nullptr;
  SSAVariable::Lookup Found = Marks->lookUp(*Where);
  // If a loop is gone, a marker that is left of it may be of any iteration.
  auto IsFromLastIteration = [&](const Assignment &Mark) {
    return loopsLeft(Code.flow(), Mark.At.Block, Where->Block) >= Left;
  };
  if (!Found.Value || !Left)
    return Found.Value;
  ArrayRef<Assignment> All = Marks->assignments();
  // A phi that stands for the markers on its edges shows that they are all
  // there.
  bool IsCurrent = Found.Source ? IsFromLastIteration(*Found.Source)
                                : any_of(All, IsFromLastIteration) ||
                                      none_of(All, [&](const Assignment &Mark) {
                                        return Mark.Value == Found.Value;
                                      });
  for (unsigned Loop = F.Known->Model.Flow.block(A.At.Block).Loop;
       !IsCurrent && Left && hasRunToEnd(F, Loop);
       Loop = F.Known->Model.Flow.block(Loop).OuterLoop)
    IsCurrent = !--Left;
  return IsCurrent ? Found.Value : nullptr;
}

ResolvedValue SymbolResolver::readAfterLoop(Frame &F, Term T) {
  const FunctionModel &Model = F.Known->Model;
  auto It = Model.Exits.find(T);
  if (It == Model.Exits.end() || !Where || !F.HasMarkers ||
      F.Now.Block == None ||
      Model.Flow.loopContains(It->second.Loop, F.Now.Block))
    return {};
  const SSAVariable *Marks = Code.cellOf({It->second.Marker, F.InlinedAt});
  return Marks ? bindOptimized(Marks->valueAt(*Where)) : ResolvedValue();
}

bool SymbolResolver::isComputed(Term Optimized) const {
  if (!Optimized->is(Op::Anchor))
    return !Optimized->is(Op::Constant);
  const OptimizedValue &V = Code.valueOf(Optimized);
  return V.Structure && !isa_and_present<PHINode>(V.Handle);
}

ResolvedValue SymbolResolver::bindAnchor(Frame &F, Term T) {
  const FunctionModel &Model = F.Known->Model;
  const SourceSymbol &A = Model.getSymbol(T);
  switch (A.What) {
  case SourceSymbol::Argument:
    return bindArgument(F, T);
  case SourceSymbol::CallResult:
    return bindCallResult(F, T);
  case SourceSymbol::Load:
    return bindLoad(F, T);
  case SourceSymbol::Result: {
    ResolvedValue Direct = bindOptimized(getTrackedValue(F, A));
    return Direct.First ? Direct : bind(F, A.Definition);
  }
  case SourceSymbol::Global:
    if (const Value *Global = Model.Globals[A.Index])
      return {Target.valueOf(*Global)};
    return {};
  case SourceSymbol::Join:
    return Model.Flow.isHeader(A.At.Block) ? bindLoopValue(F, T)
                                           : bindJoin(F, T);
  case SourceSymbol::Undefined:
    return {};
  }
  llvm_unreachable("all kinds are handled");
}

/// Whether a marker may stand in for \p Meant, which it is a copy of. Only
/// integer and floating-point operations are rewritten to suit their users.
static bool mayStandFor(const SourceSymbol &A, Term Meant) {
  return A.IsPointer || !Meant || Meant->is(Op::Anchor);
}

ResolvedValue SymbolResolver::bindArgument(Frame &F, Term T) {
  const SourceSymbol &A = F.Known->Model.getSymbol(T);
  if (Term Always = F.Known->constantParameter(A.Index))
    return bind(F, Always);
  if (!F.Caller && is_contained(F.Known->DroppedParameters, A.Index))
    return {Terms.trunc(
        Terms.opaque(Op::EntryValue, 64, FirstPretendedRegister + A.Index),
        T->width())};
  std::optional<Term> Passed;
  for (unsigned Step : F.Calls) {
    ArrayRef<Term> Arguments = F.Caller->Known->Model.callAt(Step)->Arguments;
    Term Own = A.Index < Arguments.size() ? Arguments[A.Index] : nullptr;
    Passed = Own && Own->width() == T->width() && Passed.value_or(Own) == Own
                 ? Own
                 : nullptr;
  }
  Term Meant = Passed.value_or(nullptr);
  ResolvedValue Result = Meant ? bind(*F.Caller, Meant) : ResolvedValue();
  if (!mayStandFor(A, Meant))
    return Result;
  return Result.getFirst()
      .orElse(bindOptimized(getTrackedValue(F, A)))
      .orElse(Result);
}

/// The one inlined copy of \p Callee that is \p Call, or null.
Frame *SymbolResolver::findInlinedFrame(Frame &F, const SourceCall &Call,
                                        const DISubprogram *Callee) {
  const DILocation *At = F.Known->Model.Locations[Call.Step];
  SmallVector<Frame *, 1> Copies;
  if (F.HasMarkers && At)
    for (auto [Inlined, InlinedAt] : Code.calleesOf(F.InlinedAt))
      if (isSameInSource(*InlinedAt, *At) && isSameFunction(Inlined, Callee) &&
          Sources.getModel(Inlined))
        Copies.push_back(&frameOf(Inlined, InlinedAt));
  return Copies.size() == 1 && Copies[0]->Calls.size() == 1 ? Copies[0]
                                                            : nullptr;
}

Frame *SymbolResolver::getReturnedFrame(Frame &F, const SourceCall &Call,
                                        ModuleModel::Entry &Callee) {
  const FunctionModel &Model = Callee.Model;
  Frame *Own = Called.lookup({&F, Call.Step});
  if (!Own || Own->Known != &Callee) {
    Own = findInlinedFrame(F, Call, Model.Subprogram);
    if (!Own || Own->Known != &Callee)
      Own = &Frames.emplace_back(Frame{Model.Subprogram,
                                       nullptr,
                                       &Callee,
                                       &F,
                                       {Call.Step},
                                       /*HasMarkers=*/false});
    Called[{&F, Call.Step}] = Own;
  }
  Point End = Model.Flow.pointOf(Model.ReturnStep);
  Own->Callee = nullptr;
  if (std::exchange(Own->Now, End) != End)
    Own->Memos.clear();
  return Own;
}

/// The frame whose return value \p Call gave, if it can be told.
Frame *SymbolResolver::calleeOf(Frame &F, const SourceCall &Call) {
  auto [It, IsNew] = Called.try_emplace({&F, Call.Step});
  ModuleModel::Entry *Known = It->second ? It->second->Known : nullptr;
  if (IsNew && Call.IsDefinedHere) {
    Known = Sources.getModel(Call.Callee);
    if (!Known || !Known->Model.Returned)
      return nullptr;
    unsigned ImaginedCount = 0;
    for (const Frame *Outer = &F; Outer; Outer = Outer->Caller)
      ImaginedCount += !Outer->HasMarkers;
    if (Frame *Inlined = findInlinedFrame(F, Call, Call.Callee))
      Known = (It->second = Inlined)->Known;
    else if (Known->IsPreemptible || ImaginedCount >= MaxImaginedCalls)
      return nullptr;
  }
  return Known && (!F.Callee || F.Callee != It->second)
             ? getReturnedFrame(F, Call, *Known)
             : nullptr;
}

ResolvedValue SymbolResolver::bindCallResult(Frame &F, Term T) {
  const SourceSymbol &A = F.Known->Model.getSymbol(T);
  Term Mark = getTrackedValue(F, A);
  ResolvedValue Direct = bindOptimized(Mark);
  if (Direct.First && A.IsPointer)
    return Direct;
  Frame *Callee = calleeOf(F, *F.Known->Model.callAt(A.At.Next));
  Term Meant = Callee ? Callee->Known->Model.Returned : nullptr;
  if (!Meant || Meant->width() != T->width())
    return Direct;
  ResolvedValue Returned = bind(*Callee, Meant);
  if (!Mark || (!isComputed(Mark) && !Mark->is(Op::Constant)))
    return Direct.orElse(Returned);
  return mayStandFor(A, Meant) || !Callee->HasMarkers ? Returned.orElse(Direct)
                                                      : Returned;
}

/// Whether no step writes memory on any way from \p From to \p To.
static bool isQuietBetween(const FunctionModel &Model, Point From, Point To) {
  SmallVector<Point, 4> Pending{To};
  SmallDenseSet<unsigned, 8> Seen;
  while (!Pending.empty()) {
    Point End = Pending.pop_back_val();
    const Graph::Block &B = Model.Flow.block(End.Block);
    bool Arrives = End.Block == From.Block && From.Next <= End.Next;
    if (Model.Writes.find_first_in(Arrives ? From.Next : B.Begin, End.Next) >=
            0 ||
        (!Arrives && B.Predecessors.empty()) || Seen.size() > MaxQuietBlocks)
      return false;
    for (unsigned Before : B.Predecessors)
      if (!Arrives && Seen.insert(Before).second)
        Pending.push_back({Before, Model.Flow.block(Before).End});
  }
  return true;
}

ResolvedValue SymbolResolver::bindLoad(Frame &F, Term T) {
  const SourceSymbol &A = F.Known->Model.getSymbol(T);
  ResolvedValue Direct = bindOptimized(getTrackedValue(F, A));
  if (Direct.First || !A.Address || T->width() % 8)
    return Direct;
  if (ResolvedValue Stored =
          Memory ? Memory->resolveLoad(F, A) : ResolvedValue();
      Stored.First)
    return Stored;
  return resolveUnchangedMemory(F, A.At, A.Address, T->width());
}

ResolvedValue SymbolResolver::resolveUnchangedMemory(Frame &F, Point Step,
                                                     Term Pointer,
                                                     unsigned Width) {
  // Whether nothing was written from the entry of the function to the load, or
  // from the load to here.
  bool IsFirst = true;
  Point At = Step;
  for (const Frame *In = &F; IsFirst && In; In = In->Caller) {
    IsFirst = isQuietBetween(In->Known->Model, {0, 0}, At) &&
              (!In->Caller || In->Calls.size() == 1);
    if (IsFirst && In->Caller)
      At = In->Caller->Known->Model.Flow.pointOf(In->Calls[0]);
  }
  bool IsLast = IsAtCall && !IsFirst && (!F.Caller || F.Caller->Callee == &F);
  At = {Step.Block, Step.Next + 1};
  for (const Frame *In = &F; IsLast && In; In = In->Callee, At = {0, 0})
    IsLast =
        In->Now.Block != None && isQuietBetween(In->Known->Model, At, In->Now);
  if (!IsFirst && !IsLast)
    return {};
  auto Load = [&](Term Address) {
    return IsFirst ? Target.loadOnEntry(Address, Width)
                   : Target.loadAtCall(Address, Width);
  };
  ResolvedValue Address = bind(F, Pointer);
  return ResolvedValue{Load(Address.First), nullptr, Address.Origin}.orElse(
      {Load(Address.Second)});
}

/// Whether \p Value is \p Gate or one of its arms.
static bool isArmOf(Term Gate, Term Value) {
  return Gate == Value ||
         (Gate->is(Op::Select) && (isArmOf(Gate->operand(1), Value) ||
                                   isArmOf(Gate->operand(2), Value)));
}

ResolvedValue SymbolResolver::bindJoin(Frame &F, Term T) {
  Term Mark = getTrackedValue(F, F.Known->Model.getSymbol(T));
  ResolvedValue Direct = bindOptimized(Mark);
  ResolvedValue Gate = bind(F, F.Known->Forms.gateOf(T));
  if (Direct.First && Gate.First && isComputed(Mark) &&
      !isArmOf(Gate.First, Direct.First)) {
    auto [It, IsNew] = Differences.try_emplace({Direct.First, Gate.First});
    if (IsNew)
      It->second = canDiffer(Direct.First, Gate.First);
    if (It->second)
      return Gate;
  }
  return Direct.orElse(Gate);
}

std::string SymbolResolver::explain(Frame &F, Term T) {
  if (!T)
    return "the instruction belongs to statements that disagree about it";
  while (!T->isOpaque()) {
    const Term *Lost =
        find_if(T->operands(), [&](Term Part) { return !bind(F, Part).First; });
    if (Lost == T->operands().end())
      return "its computation is undefined";
    T = *Lost;
  }
  const FunctionModel &Model = F.Known->Model;
  const SourceSymbol &A = Model.getSymbol(T);
  const auto *At = find_if(ArrayRef(Model.Locations).drop_front(A.At.Next),
                           [](const DILocation *L) { return L; });
  std::string Line = At == Model.Locations.data() + Model.Locations.size()
                         ? ""
                         : " on line " + utostr((*At)->getLine());
  switch (A.What) {
  case SourceSymbol::Argument:
    return "argument " + utostr(A.Index + 1) + " is not kept";
  case SourceSymbol::CallResult:
    return "the result of the call" + Line + " is not kept";
  case SourceSymbol::Load:
    return "the load" + Line + " is not kept";
  case SourceSymbol::Result:
    return "a value that is computed" + Line + " is not kept";
  case SourceSymbol::Global:
    return "the global that it points to was removed";
  case SourceSymbol::Join:
    return Model.Flow.isHeader(A.At.Block)
               ? "its value in the loop" + Line + " is not kept"
               : "the way by which control came to the code" + Line +
                     " is not kept";
  case SourceSymbol::Undefined:
    return "";
  }
  llvm_unreachable("all kinds are handled");
}

} // namespace salvor
