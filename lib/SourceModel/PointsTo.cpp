//===- PointsTo.cpp - Which objects pointers lead to ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   Guard g(level);      g.target = &level        g[0] holds level + 0
//   ...                  *g.target = g.saved      a strong update of level
//
// The events are visited in rounds. Another round is needed only if an object
// has gained a pointer after it was read, or a symbol on a cycle has gained a
// target.
//
//===----------------------------------------------------------------------===//

#include "SourceModel/PointsTo.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxRounds = 16;
constexpr unsigned MaxDepth = 400;

static PointsToSet getUnknown() { return {.MayBeUnknown = true}; }

bool PointsToSet::merge(const PointsToSet &Other) {
  bool Changed = (Other.MayBeUnknown && !MayBeUnknown) ||
                 (Other.MayBeConstant && !MayBeConstant);
  MayBeUnknown |= Other.MayBeUnknown;
  MayBeConstant |= Other.MayBeConstant;
  for (const Target &New : Other.Targets) {
    auto *Old = std::ranges::find(Targets, New.Object, &Target::Object);
    if (Old == Targets.end()) {
      Targets.push_back(New);
      Changed = true;
    } else if (Old->Offset && Old->Offset != New.Offset) {
      Old->Offset.reset();
      Changed = true;
    }
  }
  return Changed;
}

/// \p Pointer advanced by \p Offset bytes, or by any number.
static PointsToSet addOffset(PointsToSet Pointer,
                             std::optional<int64_t> Offset) {
  for (PointsToSet::Target &To : Pointer.Targets)
    To.Offset = To.Offset && Offset && isInt<32>(*Offset)
                    ? std::optional(*To.Offset + *Offset)
                    : std::nullopt;
  return Pointer;
}

PointsToAnalysis::PointsToAnalysis(const ComposedModel &Composed,
                                   unsigned PointerWidth,
                                   ExposureQuery GetExposure)
    : Composed(Composed), PointerWidth(PointerWidth),
      Memory(Composed.Objects.size()), Results(Memory.size()) {
  for (auto [Address, Object] : Composed.Instances[0].Objects)
    Memory[Object].AtAnyOffset.MayBeUnknown =
        Composed.getModel(0).getSymbol(Address).What == SourceSymbol::Argument;
  while (std::exchange(HasChanged, false) && !IsIncomplete) {
    IsIncomplete = ++Round > MaxRounds;
    fill(Results, ObjectUses());
    UnknownWrites.clear();
    for (unsigned Event : seq(Composed.Events.size()))
      visit(Event, GetExposure);
  }
}

/// A symbol that no event uses may be on a cycle that has not converged yet.
PointsToSet PointsToAnalysis::getTargets(InstanceTerm Pointer) {
  for (unsigned Count = 0; Count < MaxRounds && !IsIncomplete; ++Count, ++Round)
    if (PointsToSet Result = evaluate(Pointer);
        !std::exchange(HasChanged, false))
      return Result;
  return getUnknown();
}

/// The base of an address is an addend that has a pointer type, if one has.
PointsToSet PointsToAnalysis::evaluateSum(InstanceTerm Value) {
  const FunctionModel &Model = Composed.getModel(Value.Instance);
  Sum Whole(Value.Value);
  auto IsPointer = [&](const Sum::Addend &A) {
    return A.Factor == 1 && A.Atom->is(Op::Anchor) &&
           Model.getSymbol(A.Atom).IsPointer;
  };
  bool HasPointer = any_of(Whole.Addends, IsPointer);
  PointsToSet Result;
  bool HasBase = false;
  for (const Sum::Addend &A : Whole.Addends) {
    if (HasPointer ? IsPointer(A) : A.Factor == 1 && A.Atom != Value.Value) {
      Result.merge(evaluate({Value.Instance, A.Atom}));
      HasBase = true;
    }
  }
  if (!HasBase)
    return getUnknown();
  return addOffset(std::move(Result),
                   Whole.Addends.size() == 1
                       ? std::optional(SignExtend64(Whole.Offset, PointerWidth))
                       : std::nullopt);
}

PointsToSet PointsToAnalysis::evaluate(InstanceTerm Value, unsigned Offset) {
  Term T = Value.Value;
  if (!T || Offset + PointerWidth > T->width())
    return getUnknown();
  auto EvaluateOperand = [&](unsigned Index, unsigned At) {
    return evaluate({Value.Instance, T->operand(Index)}, At);
  };
  switch (T->op()) {
  case Op::Constant:
    return {.MayBeConstant = true};
  case Op::Anchor:
    return evaluateSymbol(Value, Offset);
  case Op::Add:
    return T->width() == PointerWidth ? evaluateSum(Value) : getUnknown();
  case Op::Select: {
    PointsToSet Result = EvaluateOperand(1, Offset);
    Result.merge(EvaluateOperand(2, Offset));
    return Result;
  }
  case Op::Concat: {
    unsigned LowWidth = T->operand(1)->width();
    return Offset >= LowWidth ? EvaluateOperand(0, Offset - LowWidth)
                              : EvaluateOperand(1, Offset);
  }
  case Op::Trunc:
  case Op::ZExt:
    return EvaluateOperand(0, Offset);
  case Op::LShr:
    if (T->operand(1)->is(Op::Constant) && T->width() > PointerWidth)
      return EvaluateOperand(0, Offset + T->operand(1)->value().getZExtValue());
    return getUnknown();
  case Op::And:
  case Op::Or:
  case Op::Xor: {
    // A pointer may be aligned or tagged.
    PointsToSet Result = getUnknown();
    Result.merge(EvaluateOperand(0, Offset));
    Result.merge(EvaluateOperand(1, Offset));
    return addOffset(std::move(Result), std::nullopt);
  }
  default:
    return getUnknown();
  }
}

/// All the pointers that \p Value may contain.
PointsToSet PointsToAnalysis::evaluateWords(InstanceTerm Value) {
  PointsToSet Result;
  if (Value.Value && !Value.Value->is(Op::Constant))
    for (unsigned Offset = 0; Offset + PointerWidth <= Value.Value->width();
         Offset += PointerWidth)
      Result.merge(evaluate(Value, Offset));
  return Result;
}

/// A symbol is computed once in each round. One on a cycle has the value of the
/// last round.
PointsToSet PointsToAnalysis::evaluateSymbol(InstanceTerm Symbol,
                                             unsigned Offset) {
  if (unsigned Object = Composed.findObject(Symbol); Object != None)
    return {{{Object, 0}}};
  std::tuple Key(Symbol.Value, Symbol.Instance, Offset);
  if (Memo &Known = Symbols[Key]; Known.Round == Round || Known.Round == None) {
    Known.IsOnCycle |= Known.Round == None;
    return Known.Value;
  }
  if (Depth >= MaxDepth) {
    IsIncomplete = true;
    return getUnknown();
  }
  Symbols[Key].Round = None;
  ++Depth;
  PointsToSet Value = computeSymbol(Symbol, Offset);
  --Depth;
  Memo &Known = Symbols[Key];
  Known.Round = Round;
  HasChanged |= Known.Value.merge(Value) && Known.IsOnCycle;
  return Known.Value;
}

PointsToSet PointsToAnalysis::evaluateCall(unsigned Instance, unsigned Step,
                                           unsigned Offset) {
  if (unsigned Callee = Composed.findCallee(Instance, Step); Callee != None)
    return evaluate({Callee, Composed.getModel(Callee).Returned}, Offset);
  // A function such as strchr returns a pointer into its argument.
  PointsToSet Result = getUnknown();
  for (Term Argument : Composed.getModel(Instance).callAt(Step)->Arguments)
    Result.merge(evaluateWords({Instance, Argument}));
  return addOffset(std::move(Result), std::nullopt);
}

PointsToSet PointsToAnalysis::computeSymbol(InstanceTerm Symbol,
                                            unsigned Offset) {
  const ComposedModel::Instance &Owner = Composed.Instances[Symbol.Instance];
  const FunctionModel &Model = Owner.Function->Model;
  const SourceSymbol &A = Model.getSymbol(Symbol.Value);
  switch (A.What) {
  case SourceSymbol::Argument:
    if (!Owner.Call || A.Index >= Owner.Call->Arguments.size())
      return getUnknown();
    return evaluate({Owner.Parent, Owner.Call->Arguments[A.Index]}, Offset);
  case SourceSymbol::CallResult:
    return evaluateCall(Symbol.Instance, A.At.Next, Offset);
  case SourceSymbol::Load:
    return load(evaluate({Symbol.Instance, A.Address}), Offset / 8);
  case SourceSymbol::Result:
    return evaluate({Symbol.Instance, A.Definition}, Offset);
  case SourceSymbol::Global:
    return getUnknown();
  case SourceSymbol::Join: {
    PointsToSet Result;
    for (unsigned From : Model.Flow.block(A.At.Block).Predecessors)
      Result.merge(
          evaluate({Symbol.Instance, Model.valueOnEdge(A, From)}, Offset));
    return Result;
  }
  case SourceSymbol::Undefined:
    return {};
  }
  llvm_unreachable("all kinds are handled");
}

PointsToSet PointsToAnalysis::load(const PointsToSet &Address, int64_t Offset) {
  PointsToSet Result{.MayBeUnknown = Address.MayBeUnknown};
  for (const PointsToSet::Target &From : Address.Targets) {
    Contents &Held = Memory[From.Object];
    Held.LastReadRound = Round;
    Result.merge(Held.AtAnyOffset);
    if (!From.Offset)
      for (const PointsToSet &Value : Held.ByOffset.values())
        Result.merge(Value);
    else if (auto *It = Held.ByOffset.find(*From.Offset + Offset);
             It != Held.ByOffset.end())
      Result.merge(It->second);
  }
  return Result;
}

/// The targets of \p Roots, and all objects that those lead to.
SmallVector<unsigned, 4>
PointsToAnalysis::getReachable(const PointsToSet &Roots) {
  SmallSetVector<unsigned, 4> Found;
  auto Add = [&](const PointsToSet &Pointer) {
    for (const PointsToSet::Target &To : Pointer.Targets)
      Found.insert(To.Object);
  };
  Add(Roots);
  for (unsigned Index = 0; Index < Found.size(); ++Index)
    Add(load({{{Found[Index], std::nullopt}}}));
  return Found.takeVector();
}

void PointsToAnalysis::markUnknown(unsigned Object) {
  HasChanged |= Memory[Object].AtAnyOffset.merge(getUnknown()) &&
                Memory[Object].LastReadRound == Round;
}

void PointsToAnalysis::escape(unsigned Object, unsigned Event) {
  markUnknown(Object);
  HasChanged |= !std::exchange(Memory[Object].IsEscaped, true);
  Results[Object].Escapes.push_back(Event);
}

/// Stores \p Value \p Offset bytes, or any number of bytes, from \p Address.
void PointsToAnalysis::store(const PointsToSet &Address,
                             std::optional<int64_t> Offset,
                             const PointsToSet &Value, unsigned Event) {
  bool Escapes = Address.MayBeUnknown;
  for (const PointsToSet::Target &To : Address.Targets) {
    Contents &Held = Memory[To.Object];
    PointsToSet &Word = To.Offset && Offset
                            ? Held.ByOffset[*To.Offset + *Offset]
                            : Held.AtAnyOffset;
    HasChanged |= Word.merge(Value) && Held.LastReadRound == Round;
    Escapes |= Held.IsEscaped;
  }
  if (!Escapes)
    return;
  // A pointer that an object holds to itself escapes only with the object.
  const PointsToSet::Target *Holder = Address.getExactTarget();
  for (unsigned Object : getReachable(Value))
    if (!Holder || Holder->Object != Object)
      escape(Object, Event);
}

void PointsToAnalysis::visitStore(unsigned Event, const PointsToSet &Address) {
  const ComposedModel::Event &E = Composed.Events[Event];
  Term Value = E.Operand.Value;
  unsigned WordSize = PointerWidth / 8;
  if (E.Size && E.Size < WordSize)
    return;
  if (!Value || (Value->is(Op::Constant) && E.Size > WordSize))
    return store(Address, std::nullopt, evaluate(E.Operand), Event);
  for (unsigned Offset = 0; Offset + WordSize <= E.Size; Offset += WordSize)
    store(Address, Offset, evaluate(E.Operand, 8 * Offset), Event);
}

void PointsToAnalysis::visitCopy(unsigned Event, const PointsToSet &Address) {
  constexpr uint64_t MaxBytesByWord = 128;
  const ComposedModel::Event &E = Composed.Events[Event];
  PointsToSet From = evaluate(E.Operand);
  if (!E.Size || E.Size > MaxBytesByWord)
    return store(Address, std::nullopt, load(addOffset(From, std::nullopt)),
                 Event);
  unsigned WordSize = PointerWidth / 8;
  for (unsigned Offset = 0; Offset + WordSize <= E.Size; Offset += WordSize)
    store(Address, Offset, load(From, Offset), Event);
}

void PointsToAnalysis::visitCall(unsigned Event, ExposureQuery GetExposure) {
  const ComposedModel::Event &E = Composed.Events[Event];
  PointsToSet Arguments;
  for (Term Argument : E.Call->Arguments)
    Arguments.merge(evaluateWords({E.Instance, Argument}));
  for (unsigned Object : getReachable(Arguments)) {
    Exposure Effect = GetExposure(Event, Object);
    if (Effect == Exposure::None)
      continue;
    Results[Object].Uses.push_back({Event});
    markUnknown(Object);
    if (Effect == Exposure::Captured)
      escape(Object, Event);
  }
}

void PointsToAnalysis::visit(unsigned Event, ExposureQuery GetExposure) {
  const ComposedModel::Event &E = Composed.Events[Event];
  if (E.Call)
    return visitCall(Event, GetExposure);
  if (E.What == MemoryAccess::Escape) {
    for (unsigned Object : getReachable(evaluateWords(E.Address))) {
      escape(Object, Event);
      Results[Object].IsVolatile |= E.IsVolatile;
    }
    return;
  }
  PointsToSet Address = evaluate(E.Address);
  if (E.isWrite() && Address.MayBeUnknown)
    UnknownWrites.push_back(Event);
  for (const PointsToSet::Target &To : Address.Targets) {
    Use New{Event, {}, false, Address.MayBeUnknown};
    if (To.Offset)
      New.Bits = BitRange{0, E.Size ? 8 * int64_t(E.Size) : BitRange::Far} +
                 (8 * *To.Offset);
    New.IsStrong = E.Size && Address.getExactTarget();
    Results[To.Object].Uses.push_back(New);
    Results[To.Object].IsVolatile |= E.IsVolatile;
  }
  if (E.What == MemoryAccess::Store)
    visitStore(Event, Address);
  else if (E.What == MemoryAccess::Copy)
    visitCopy(Event, Address);
}

} // namespace salvor
