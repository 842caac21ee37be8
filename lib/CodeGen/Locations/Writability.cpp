//===- Writability.cpp - Where a debugger may assign ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A register or a slot is writable if it is live, one variable is shown in it,
// and no live temporary is computed from the same values:
//
//         mov  ebx, edi        `limit` is ebx
//         lea  ebp, [rbx*2]    hoisted from the loop, so `limit` is read-only
//   loop: call f
//         cmp  eax, ebp        an assignment to ebx would not reach this use
//
// A live location that shows another variable is no temporary: the source has
// already computed it, and an assignment would not change it at -O0 either.
// A scalar's stack home is writable unless a live temporary caches its value.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/Writability.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "Dwarf/ValueLowering.h"

using namespace llvm;

namespace salvor {

/// A value at the end of a longer chain of unvisited values is taken to depend
/// on everything.
constexpr unsigned MaxDepth = 256;

Writability::Writability(const MachineValueTable &Machine,
                         const LocationLiveness &Liveness)
    : Machine(Machine), Function(Machine.code()), Layout(Machine.places()),
      Liveness(Liveness), Writable(Layout.size()) {}

static MachineLocation findRegister(const Target &Processor, Term Register) {
  ArrayRef<RegisterPlace> All = Processor.registers();
  return find_if(All,
                 [&](const RegisterPlace &R) {
                   return R.DwarfNumber == Register->payload();
                 }) -
         All.begin();
}

std::optional<Writability::Storage>
Writability::findStorage(Term Value, Position At, bool IsScalar) {
  Term Whole = Slice(Value).Whole;
  if (Whole->is(Op::Register))
    return findRegister(Machine.target(), Whole);
  if (!isInPlace(Whole))
    return std::nullopt;
  // An aligned frame is addressed through a register.
  Displaced Address(Whole->operand(0));
  Term Base = Address.Base;
  if (Base->is(Op::Register))
    Base = Machine.stayAt(findRegister(Machine.target(), Base), At)->Content;
  Term Start = Machine.terms().add(Base, Address.Offset);
  if (!Start || !Layout.isInFrame(Displaced(Start)))
    return std::nullopt;
  if (auto [Slot, End] = Layout.slotsAt(Displaced(Start), 1); Slot != End)
    return Slot;
  if (!IsScalar)
    return std::nullopt;
  auto *Home = Homes.try_emplace(Start).first;
  Writable.resize(Layout.size() + Homes.size());
  return Layout.size() + (Home - Homes.begin());
}

unsigned Writability::getBitIndex(Term Key) {
  return BitIndices.try_emplace(Key, BitIndices.size() % ValueSet().size())
      .first->second;
}

/// If \p Join advances by a constant in each iteration, a term that all such
/// values of its loop share. Strength reduction substitutes one for another.
Term Writability::getInductionKey(Term Join) const {
  if (!hasOrigin(Join, Origin::Join) ||
      indexOfOrigin(Join) < Function.blocks().size() || Join->width() < 32)
    return nullptr;
  TermContext &Terms = Machine.terms();
  unsigned Header = indexOfOrigin(Join) - Function.blocks().size();
  for (unsigned From : Function.block(Header).Predecessors) {
    if (!Function.isBackEdge(From, Header))
      continue;
    Term Next = Machine.heldOnEdge(From, Header)[placeOfOrigin(Join)];
    Term Step = Terms.sub(Terms.trunc(Next, 32), Terms.trunc(Join, 32));
    if (Step && Step->is(Op::Constant))
      return makeAnchor(Terms, Origin::Count, 1, Header);
  }
  return nullptr;
}

/// The opaque values that \p Content is computed from, each of which gets a
/// bit. Addresses of globals and of the frame are constants.
Writability::ValueSet Writability::trackLeaves(Term Content) {
  if (!Content || Content->is(Op::Constant) || Content->is(Op::Symbol) ||
      Content->is(Op::Frame))
    return {};
  if (auto It = Leaves.find(Content); It != Leaves.end())
    return It->second;
  ValueSet Result;
  if (Content->isOpaque() || Content->size() > MaxDepth) {
    Result.set(getBitIndex(Content));
    if (Term Loop = getInductionKey(Content))
      Result.set(getBitIndex(Loop));
  } else {
    for (Term Operand : Content->operands())
      Result |= trackLeaves(Operand);
  }
  return Leaves[Content] = Result;
}

void Writability::addOwner(Storage Where, Interval During) {
  Events.push_back({During.Begin, Where, 1});
  Events.push_back({During.End, Where, -1});
  Writable[Where].resize(Function.end());
  if (!isStackHome(Where))
    for (const MachineValueTable::Stay *Stay =
             Machine.stayAt(Where, During.Begin);
         Stay->Begin < During.End; ++Stay)
      trackLeaves(Stay->Content);
}

void Writability::trackStoredValues() {
  for (auto &[Address, Values] : Homes)
    Values.set(getBitIndex(Address));
  for (auto [Begin, State] : Machine.staysOf(Layout.memory()))
    if (hasOrigin(State, Origin::Store))
      if (auto *Home = Homes.find(State->operand(1)); Home != Homes.end())
        Home->second |= trackLeaves(State->operand(2));
}

/// The dependencies of what an unmodelled instruction reads, or of what enters
/// a block on its forward edges.
Writability::ValueSet Writability::getAnchorDependencies(Term Anchor,
                                                         unsigned Depth) {
  ValueSet Result;
  unsigned Index = indexOfOrigin(Anchor);
  if (hasOrigin(Anchor, Origin::Result)) {
    const MachineInstr &MI = *Function.instructions()[Index];
    // Only a call without side effects can run ahead of its statement.
    if (MI.isCall() && !(calleeOf(MI) && calleeOf(MI)->onlyReadsMemory()))
      return Result;
    for (const MachineOperand &Operand : MI.all_uses())
      if (MachineLocation Input = Layout.placeOf(Operand);
          Input != NoLocation && !Operand.isUndef())
        Result |= getDependencies(Machine.stayAt(Input, before(Index))->Content,
                                  Depth);
  } else if (hasOrigin(Anchor, Origin::Join)) {
    unsigned Block = Index % Function.blocks().size();
    for (unsigned From : Function.block(Block).Predecessors)
      if (!Function.isBackEdge(From, Block))
        Result |= getDependencies(
            Machine.heldOnEdge(From, Block)[placeOfOrigin(Anchor)], Depth);
    if (auto It = BitIndices.find(getInductionKey(Anchor));
        It != BitIndices.end())
      Result.set(It->second);
  }
  return Result;
}

/// The tracked values that \p T is, or has been computed from.
Writability::ValueSet Writability::getDependencies(Term T, unsigned Depth) {
  if (!T || T->is(Op::Constant))
    return {};
  if (auto [It, IsNew] = Dependencies.try_emplace(T); !IsNew)
    return It->second;
  if (Depth > MaxDepth)
    return Dependencies[T].set();
  ValueSet Result;
  // The address of a stack home stands for the values loaded from it.
  auto AddBit = [&](Term Key) {
    if (auto It = BitIndices.find(Key); It != BitIndices.end())
      Result.set(It->second);
  };
  if (!Homes.contains(T))
    AddBit(T);
  if (T->is(Op::Load))
    AddBit(T->operand(0));
  if (T->is(Op::Anchor))
    Result |= getAnchorDependencies(T, Depth + 1);
  for (Term Operand : T->operands().take_front(T->is(Op::Load) ? 1 : 3))
    Result |= getDependencies(Operand, Depth + 1);
  return Dependencies[T] = Result;
}

/// \p Live has the live locations at \p At, with their contents.
void Writability::evaluate(Position At,
                           ArrayRef<std::pair<MachineLocation, Term>> Live,
                           ArrayRef<int> OwnerCounts) {
  auto GetLowBits = [&](Term Content) {
    return Content->width() > 32 ? Machine.terms().trunc(Content, 32) : Content;
  };
  ValueSet InTemporaries;
  SmallDenseMap<Term, unsigned, 32> CopyCounts;
  for (auto [Location, Content] : Live) {
    if (OwnerCounts[Location])
      ++CopyCounts[GetLowBits(Content)];
    else
      InTemporaries |= getDependencies(Content);
  }
  for (auto [Location, Content] : Live) {
    if (OwnerCounts[Location] != 1 || CopyCounts[GetLowBits(Content)] != 1)
      continue;
    ValueSet Own = Leaves.lookup(Content);
    Writable[Location][At] = Own.any() && (Own & InTemporaries).none();
  }
  for (auto [Index, Values] : enumerate(Homes.values()))
    if (Storage Home = Layout.size() + Index; OwnerCounts[Home])
      Writable[Home][At] = (Values & InTemporaries).none();
}

void Writability::analyze(const BitVector &Positions) {
  if (Events.empty())
    return;
  trackStoredValues();
  sort(Events, [](OwnerEvent A, OwnerEvent B) { return A.At < B.At; });

  struct Cursor {
    MachineLocation Location;
    ArrayRef<Interval> Intervals;
    const MachineValueTable::Stay *Stay;
  };
  SmallVector<Cursor, 32> Cursors;
  for (MachineLocation Location : seq(Layout.size()))
    if (!Liveness.getIntervals(Location).empty())
      Cursors.push_back({Location, Liveness.getIntervals(Location),
                         Machine.staysOf(Location).data()});

  std::vector<int> OwnerCounts(Writable.size());
  SmallVector<std::pair<MachineLocation, Term>, 32> Live;
  auto NextEvent = Events.begin();
  for (Position At : Positions.set_bits()) {
    for (; NextEvent != Events.end() && NextEvent->At <= At; ++NextEvent)
      OwnerCounts[NextEvent->Where] += NextEvent->CountChange;
    Live.clear();
    for (auto &[Location, Intervals, Stay] : Cursors) {
      while (!Intervals.empty() && Intervals[0].End <= At)
        Intervals.consume_front();
      if (Intervals.empty() || Intervals[0].Begin > At)
        continue;
      while (Stay[1].Begin <= At)
        ++Stay;
      if (Stay->Content)
        Live.emplace_back(Location, Stay->Content);
    }
    evaluate(At, Live, OwnerCounts);
  }
}

} // namespace salvor
