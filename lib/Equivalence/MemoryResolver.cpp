//===- MemoryResolver.cpp - The values of variables in memory -------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A slice of an object is shown, in order of preference,
//
//   in its home       if the same writes reach that as in the source
//   as a term         that the source has stored, copied or selected
//   as a record says  if the record is of the version that the source has
//
//===----------------------------------------------------------------------===//

#include "Equivalence/MemoryResolver.h"

using namespace llvm;

namespace salvor {

/// An instruction that may be at more steps is anywhere in its function.
constexpr unsigned MaxRanges = 48;

MemoryResolver::MemoryResolver(TrackedModule &Sources,
                               const OptimizedFunction &Code,
                               SymbolResolver &Symbols, Runtime &Target,
                               ModuleModel::Entry &Root, unsigned PointerWidth)
    : Code(Code), Symbols(Symbols), Target(Target), Terms(Target.terms()),
      PointerWidth(PointerWidth), Objects(Sources, Code, Root, PointerWidth),
      Composed(Objects.Composed) {}

bool MemoryResolver::moveTo(Frame &Innermost, ArrayRef<unsigned> Steps,
                            const DILocation *At, bool IsCall,
                            ArrayRef<ReorderedStore> Stores) {
  ActiveFrames.clear();
  for (Frame *F = &Innermost; F; F = F->Caller)
    for (unsigned Instance : getInstances(*F))
      ActiveFrames.emplace_back(Instance, F);
  // A callee without a model is one step of its caller.
  Frame *Modelled = ActiveFrames[0].second;
  if (Modelled != &Innermost)
    Steps = Modelled->Callee->Calls;

  SmallVector<SourceRange, 2> Last = std::exchange(Ranges, {});
  ArrayRef<unsigned> Instances = getInstances(*Modelled);
  for (unsigned Instance : Instances) {
    const ComposedModel::Instance &Own = Composed.Instances[Instance];
    if (Steps.empty() || Steps.size() * Instances.size() > MaxRanges) {
      Ranges.push_back({Composed.Flow.pointOf(Own.Begin), Own.End, Own.End});
      continue;
    }
    for (unsigned OwnStep : Steps) {
      unsigned Step = Composed.getComposedStep(Instance, OwnStep);
      unsigned Callee = Composed.findCallee(Instance, OwnStep);
      unsigned End = Callee == None ? Step + 1 : Composed.Instances[Callee].End;
      Ranges.push_back({Composed.Flow.pointOf(Step),
                        Modelled == &Innermost ? Step : End, End});
    }
  }
  // The stores of the parameters have not run at the entry.
  std::optional<Point> Next =
      At == Code.entry() ? Point{0, 0} : Code.pointOf(At);
  bool HasMoved = std::exchange(Where, Next) != Next;
  HasMoved |= std::exchange(IsAtCall, IsCall) || IsCall;
  HasMoved |= ArrayRef(Reordered) != Stores;
  Reordered.assign(Stores);
  auto GetKey = [&](const SourceRange &R) {
    return std::tuple(R.At.Block, *Composed.getEventsAt(R.At.Next).begin(),
                      R.End == R.At.Next ? 0 : R.End);
  };
  HasMoved |= !std::ranges::equal(Last, Ranges, {}, GetKey, GetKey);
  Values.clear();
  return HasMoved;
}

/// A merged location may be the inlined call of several functions.
ArrayRef<unsigned> MemoryResolver::getInstances(const Frame &F) const {
  ArrayRef<unsigned> Instances = Composed.getInstances(F.InlinedAt);
  return !Instances.empty() &&
                 Composed.Instances[Instances[0]].Function == F.Known
             ? Instances
             : ArrayRef<unsigned>();
}

unsigned MemoryResolver::getInstance(const Frame &F) const {
  if (F.HasMarkers) {
    ArrayRef<unsigned> Instances = getInstances(F);
    return Instances.size() == 1 ? Instances[0] : None;
  }
  unsigned Caller = getInstance(*F.Caller);
  unsigned Own =
      Caller == None ? None : Composed.findCallee(Caller, F.Calls[0]);
  return Own != None && Composed.Instances[Own].Function == F.Known ? Own
                                                                    : None;
}

Frame *MemoryResolver::getActiveFrame(unsigned Instance) const {
  for (auto [Active, F] : ActiveFrames)
    if (Active == Instance)
      return F;
  return nullptr;
}

Frame *MemoryResolver::getFrame(unsigned Instance) {
  if (Frame *Active = getActiveFrame(Instance))
    return Active;
  const ComposedModel::Instance &Own = Composed.Instances[Instance];
  return Symbols.getReturnedFrame(*getFrame(Own.Parent), *Own.Call,
                                  *Own.Function);
}

MemoryObject &MemoryResolver::getObject(unsigned Index) {
  const Frame *Owner = getActiveFrame(Composed.Objects[Index].Instance);
  return Objects.getObject(Index, Owner ? MemoryObjects::Copy(Owner->InlinedAt)
                                        : std::nullopt);
}

ResolvedValue MemoryResolver::resolveTerm(InstanceTerm Value) {
  if (!Value.Value)
    return {};
  if (Value.Value->is(Op::Constant))
    return {Terms.constant(Value.Value->value())};
  return Symbols.bind(*getFrame(Value.Instance), Value.Value);
}

Term MemoryResolver::getHomeAddress(const MemorySlice &Slice, int64_t Bit) {
  const Value *Base = Objects.getHome(*Slice.Home).Base;
  return Terms.add(Base ? Target.valueOf(*Base) : nullptr,
                   (Bit - Slice.Home->Shift) / 8);
}

Term MemoryResolver::getHomeValue(const MemorySlice &Slice, int64_t Bit,
                                  unsigned Width) {
  Term Address = getHomeAddress(Slice, Bit);
  return Address ? Terms.opaque(Op::Load, Width, InPlace, Address) : nullptr;
}

bool MemoryResolver::isReadByCall(const MemorySlice &Slice) const {
  const HomeRange &Range = *Slice.Home;
  if (const HomeEffect *Effect = Objects.getHome(Range).findEffect(*Where);
      Effect && Effect->Reads)
    return !(Effect->Defined + Range.Shift).overlaps(Slice.Bits) &&
           (!Objects.hasSeveralOwners(Range) ||
            any_of(Composed.getEventsOfCall(Effect->CallIndex),
                   [&](unsigned Event) {
                     return Objects.isUse(*Slice.Object, Event);
                   }));
  ArrayRef<OptimizedCall> Calls = Code.getMemory().Calls;
  const OptimizedCall *Call = partition_point(
      Calls, [&](const OptimizedCall &C) { return C.At.Next < Where->Next; });
  return Call != Calls.end() && Call->At == *Where &&
         Objects.readsCapturedHome(*Call, Range);
}

/// The point of the optimized IR that the machine's stores to \p Slice have
/// reached.
Point MemoryResolver::getMemoryPoint(const MemorySlice &Slice) const {
  Point Result = *Where;
  if (Reordered.empty())
    return Result;
  ArrayRef<HomeEffect> Effects = Objects.getHome(*Slice.Home).Effects;
  unsigned Begin = Code.flow().block(Where->Block).Begin;
  for (const HomeEffect *Effect = partition_point(
           Effects, [&](const HomeEffect &E) { return E.At.Next < Begin; });
       Effect != Effects.end() && Effect->At.Block == Where->Block; ++Effect) {
    bool IsEarlier = Effect->At.Next < Where->Next;
    if (Effect->What != HomeEffect::Write ||
        !(Effect->Bits + Slice.Home->Shift).overlaps(Slice.Bits) ||
        !is_contained(Reordered, ReorderedStore{Effect->Location, IsEarlier}))
      continue;
    if (IsEarlier)
      return Effect->At;
    Result.Next = Effect->At.Next + 1;
  }
  return Result;
}

bool MemoryResolver::isSameVersion(const Definition &Source,
                                   const Definition &Optimized, Point At,
                                   bool IsRecord) {
  unsigned LoopDepth = getLoopDepth(Code.flow(), Where->Block);
  std::tuple Key(&Source, &Optimized, Composed.Flow.block(At.Block).Loop,
                 LoopDepth);
  if (auto It = Comparisons.find(Key); It != Comparisons.end())
    return It->second;
  Work += 8;
  auto GetOrigin = [&](const Definition &Copy) -> const Definition * {
    auto From = IsRecord ? std::nullopt : Objects.getCopiedBits(Copy);
    if (!From)
      return nullptr;
    MutableArrayRef<MemorySlice> Slices =
        getObject(From->first).getSlices(From->second);
    return Slices.size() == 1
               ? &Objects.getValueChain(Slices[0]).getVersionAt(Copy.At)
               : nullptr;
  };
  return Comparisons[Key] = salvor::isSameVersion(
             Source, Optimized, {At.Block, LoopDepth, IsRecord, GetOrigin});
}

bool MemoryResolver::isCurrent(MemorySlice &Slice) {
  ++Work;
  if (!Slice.Home)
    return false;
  const MemoryObject &Object = *Slice.Object;
  if (Objects.Pointers.getUses(Object.Index).IsVolatile ||
      Slice.IsAlwaysCurrent || (IsAtCall && Where && isReadByCall(Slice)))
    return true;
  if (Objects.Pointers.isIncomplete())
    return false;
  Objects.buildHomeChains(Slice);
  if (Slice.IsAlwaysCurrent || !Where)
    return Slice.IsPreserved && !Objects.isSlotReused(*Slice.Home);

  const Definition &Actual =
      Slice.Optimized->getVersionAt(getMemoryPoint(Slice));
  return all_of(Ranges, [&](const SourceRange &R) {
    if (R.At.Next < Object.Begin || R.At.Next >= Object.End)
      return true;
    if (Slice.Source->hasEffectIn(R.At.Next, R.End))
      return Slice.IsPreserved &&
             none_of(collectLeaves(Actual), [](const Definition *Leaf) {
               return Leaf->What == Definition::Effect && Leaf->Events.empty();
             });
    const Definition &Expected = Slice.Source->getVersionAt(R.At);
    if (isSameVersion(Expected, Actual, R.At, /*IsRecord=*/false))
      return true;
    // A store is deleted if memory has its value already.
    Term Stored = Symbols.bindOptimized(Actual.Value).First;
    return Stored &&
           Stored == resolveTerm(Objects.getStoredValue(Expected)).First;
  });
}

bool MemoryResolver::isCurrent(MemoryObject &Object, BitRange Bits) {
  return all_of(Object.getSlices(Bits),
                [&](MemorySlice &Slice) { return isCurrent(Slice); });
}

const Definition *MemoryResolver::getCurrentVersion(MemorySlice &Slice) {
  if (Objects.Pointers.isIncomplete())
    return nullptr;
  const DefinitionChain &Chain = Objects.getValueChain(Slice);
  const Definition *Version = nullptr;
  for (const SourceRange &R : Ranges) {
    if (R.At.Next < Slice.Object->Begin || R.At.Next >= Slice.Object->End)
      continue;
    const Definition *Own = &Chain.getVersionAt(R.At);
    if (Chain.hasEffectIn(R.At.Next, R.End) || (Version && Version != Own))
      return nullptr;
    Version = Own;
  }
  return Version;
}

bool MemoryResolver::isWrittenByCall(MemorySlice &Slice) {
  return IsAtCall && any_of(Ranges, [&](const SourceRange &R) {
           return Objects.getValueChain(Slice).hasEffectIn(R.At.Next,
                                                           R.CallEnd);
         });
}

SmallVector<MemoryResolver::Part, 1>
MemoryResolver::getParts(Frame &F, const MemoryVariable &Variable) {
  BitRange Extent = getExtent(*Variable.Node);
  ArrayRef<unsigned> Instances = getInstances(F);
  PointsToSet Address;
  if (!Instances.empty())
    Address = Objects.Pointers.getTargets({Instances[0], Variable.Address});
  const PointsToSet::Target *To = Address.getExactTarget();
  if (!To || (Instances.size() > 1 &&
              Composed.Objects[To->Object].Instance != Instances[0]))
    return {{Extent}};
  int64_t Base = 8 * *To->Offset;
  MutableArrayRef<MemorySlice> Slices =
      getObject(To->Object).getSlices(Extent + Base);
  if (!Extent.isExact() || Slices.empty() || Slices[0].Bits.Begin > Base)
    return {{Extent, Slices, Base}};
  SmallVector<Part, 1> Parts;
  for (MemorySlice &Slice : Slices)
    Parts.push_back({(Slice.Bits + -Base) & Extent, Slice, Base});
  if (Parts.back().Bits.End < Extent.End)
    Parts.back().Bits.End = Extent.End;
  return Parts;
}

MemoryResolver::PartValue
MemoryResolver::resolvePart(Frame &F, const MemoryVariable &Variable,
                            const Part &P, unsigned Width) {
  if (P.Slices.empty()) {
    // The variable is a reference to wherever its address leads.
    ArrayRef<unsigned> Instances = getInstances(F);
    for (unsigned Instance : Instances)
      for (const PointsToSet::Target &To :
           Objects.Pointers.getTargets({Instance, Variable.Address}).Targets)
        if (!isCurrent(getObject(To.Object), {}))
          return {};
    Term Address =
        Instances.empty() ? nullptr : Symbols.bind(F, Variable.Address).First;
    return {
        {Address ? Terms.opaque(Op::Load, Width, InPlace, Address) : nullptr}};
  }
  return resolveSlices(P, Width);
}

MemoryResolver::PartValue MemoryResolver::resolveSlices(const Part &P,
                                                        unsigned Width) {
  MemorySlice &First = P.Slices[0];
  int64_t Begin = P.Base + P.Bits.Begin;
  if (all_of(P.Slices, [&](MemorySlice &Slice) {
        return Slice.Home == First.Home && isCurrent(Slice);
      }))
    return {
        {getHomeValue(First, Begin, Width), nullptr, Provenance::StackSlot}};
  const Definition *Version = P.Bits.isExact() && P.Slices.size() == 1
                                  ? getCurrentVersion(First)
                                  : nullptr;
  if (!Version)
    return {};
  return {resolveVersion(First, *Version)
              .extract(Terms, Begin - First.Bits.Begin, Width),
          isWrittenByCall(First)};
}

std::optional<MemoryResolver::Pointee>
MemoryResolver::findPointee(const PointsToSet &Targets, int64_t Reach,
                            ResolvedValue &Value) {
  const PointsToSet::Target *To = Targets.getExactTarget();
  if (!To || Targets.MayBeConstant || Objects.Pointers.isIncomplete() ||
      !getActiveFrame(Composed.Objects[To->Object].Instance))
    return std::nullopt;
  MemoryObject &Object = getObject(To->Object);
  int64_t Bit = 8 * *To->Offset;
  // The optimizer may have replaced the object by a constant in memory.
  if (Object.Homes.empty() && Value.First && !isInPlace(Value.First) &&
      anySubterm(Value.First, [](Term T) { return T->is(Op::Symbol); }))
    return std::nullopt;
  MutableArrayRef<MemorySlice> Slices = Object.getSlices({Bit, Bit + Reach});
  if (Slices.empty())
    return std::nullopt;
  if (all_of(Slices, [&](MemorySlice &Slice) {
        return Slice.Home == Slices[0].Home && isCurrent(Slice);
      })) {
    if (!isInPlace(Value.First))
      Value = Value.orElse({getHomeAddress(Slices[0], Bit)});
    return std::nullopt;
  }
  for (const auto &V : Objects.getVariables(To->Object))
    if (const Frame *Owner = getActiveFrame(V.Instance);
        Owner && V.Bits.contains({Bit, Bit + 1}))
      return Pointee{
          {V.Node, Owner->InlinedAt}, (Bit - V.Bits.Begin) / 8, &Object};
  return Pointee{{}, *To->Offset, &Object};
}

std::optional<MemoryResolver::Pointee>
MemoryResolver::findPointee(Frame &F, Term Pointer, int64_t Reach,
                            ResolvedValue &Value) {
  unsigned Instance = getInstance(F);
  if (Instance == None || !Pointer || Pointer->width() != PointerWidth)
    return std::nullopt;
  return findPointee(Objects.Pointers.getTargets({Instance, Pointer}), Reach,
                     Value);
}

std::optional<MemoryResolver::Pointee>
MemoryResolver::findPointee(const Part &P, int64_t Reach,
                            ResolvedValue &Value) {
  if (P.Slices.size() != 1 || P.Bits.size() != PointerWidth)
    return std::nullopt;
  const Definition *Version =
      isInPlace(Value.First) ? nullptr : getCurrentVersion(P.Slices[0]);
  if (InstanceTerm Stored =
          Version ? Objects.getStoredValue(*Version) : InstanceTerm();
      Stored.Value && Stored.Value->width() == PointerWidth)
    return findPointee(Objects.Pointers.getTargets(Stored), Reach, Value);
  PointsToSet Member{
      {{P.Slices[0].Object->Index, (P.Base + P.Bits.Begin) / 8}}};
  return findPointee(Objects.Pointers.load(Member), Reach, Value);
}

} // namespace salvor
