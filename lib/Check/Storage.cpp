//===- Storage.cpp - The memory of a run ----------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Interpreter.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor::check {

/// The most bytes of a stack object that are known, and of one copy.
constexpr uint64_t MaxBytes = 1024;

/// The most bytes to which a call gives known values through one argument.
constexpr uint64_t MaxOutput = 128;

uint64_t Interpreter::addSlot(const Node &N, const AllocaInst &Alloca) {
  constexpr uint64_t Count =
      AddressSpace::FirstGlobal - AddressSpace::FirstSlot;
  if (Slots.size() >= Count / 2)
    return 0;
  std::optional<TypeSize> Size = Alloca.getAllocationSize(W.Layout);
  Slot New{&Alloca, Size ? Size->getKnownMinValue() : 0};
  // Starting from the node's id gives it the same address after each pass.
  for (uint64_t Index = N.Id;; ++Index)
    if (uint64_t Object = AddressSpace::FirstSlot + (Index % Count);
        Slots.try_emplace(Object, New).second)
      return W.Space.addressOf(Object);
}

Interpreter::Slot *Interpreter::slotAt(uint64_t Address) {
  if (!W.Space.isOnStack(Address))
    return nullptr;
  auto It = Slots.find(W.Space.objectAt(Address));
  if (It == Slots.end())
    return nullptr;
  Slot &S = It->second;
  if (std::exchange(S.Run, Run) != Run)
    S.Cells.assign(divideCeil(std::min(S.Size, MaxBytes), 8),
                   Cell::unwritten());
  return &S;
}

GlobalVariable *Interpreter::constantAt(uint64_t Address) const {
  const Node *N = W.globalAt(Address);
  auto *Global = N ? dyn_cast_or_null<GlobalVariable>(N->get()) : nullptr;
  return Global && Global->isConstant() && Global->hasDefinitiveInitializer()
             ? Global
             : nullptr;
}

Cell Interpreter::readConstant(Constant &C, uint64_t Offset, unsigned Size) {
  Type *Ty = C.getType();
  uint64_t Stored = W.Layout.getTypeStoreSize(Ty);
  if (Offset >= Stored || isa<UndefValue>(C))
    return Cell::unknown(8 * Size);
  if (!Ty->isAggregateType()) {
    Node &N = W.Nodes.node(C);
    const Cell *Cells = value(N);
    return N.Width ? extractBits(Cells, 8 * Offset, 8 * Size)
                   : Cell::unknown(8 * Size);
  }
  Cell Result = Cell::unknown(8 * Size);
  for (unsigned Done = 0; Done < Size && Offset + Done < Stored;) {
    Type *Member = Ty;
    APInt Within(64, Offset + Done);
    auto Index = W.Layout.getGEPIndexForOffset(Member, Within);
    Constant *Element =
        Index ? C.getAggregateElement(Index->getZExtValue()) : nullptr;
    uint64_t Start = Within.getZExtValue();
    uint64_t End = Element ? uint64_t(W.Layout.getTypeStoreSize(Member)) : 0;
    unsigned Count =
        Start < End ? std::min<uint64_t>(Size - Done, End - Start) : 1;
    if (Start < End)
      insertBits(&Result, 8 * Done, 8 * Count,
                 readConstant(*Element, Start, Count));
    Done += Count;
  }
  return Result;
}

bool Interpreter::canAccess(Cell Address, uint64_t Size, bool IsWrite,
                            Align Alignment) {
  uint64_t Object = W.Space.objectAt(Address.Bits);
  if (!Address.isDefined() || Object < AddressSpace::FirstInput ||
      Object >= AddressSpace::FirstGlobal + W.Globals.size() ||
      !isAligned(Alignment, Address.Bits))
    return false;
  uint64_t Offset = W.Space.offsetOf(Address.Bits);
  auto IsWithin = [&](uint64_t End) {
    return Offset <= End && Size <= End - Offset;
  };
  if (W.Space.isOnStack(Address.Bits)) {
    const Slot *S = slotAt(Address.Bits);
    return S && IsWithin(S->Size);
  }
  if (Object < AddressSpace::FirstGlobal)
    return true;
  const auto *Global =
      dyn_cast_or_null<GlobalVariable>(W.globalAt(Address.Bits)->get());
  return Global && !(IsWrite && Global->isConstant()) &&
         (Global->isDeclaration() ||
          IsWithin(W.Layout.getTypeAllocSize(Global->getValueType())));
}

/// \p Missing gets the bits that are inputs and have not been chosen.
Cell Interpreter::peek(uint64_t Address, unsigned Size, uint64_t &Missing) {
  uint64_t Offset = W.Space.offsetOf(Address);
  if (W.Space.isOnStack(Address)) {
    const Slot *S = slotAt(Address);
    return S && Offset < MaxBytes && Offset + Size <= 8 * S->Cells.size()
               ? extractBits(S->Cells.data(), 8 * Offset, 8 * Size)
               : Cell::unknown(8 * Size);
  }
  if (GlobalVariable *Global = constantAt(Address))
    return readConstant(*Global->getInitializer(), Offset, Size);
  Cell Result;
  bool IsZeroed = Zeroed.contains(W.Space.objectAt(Address));
  forEachWord(
      8 * Address, 8 * Size,
      [&](uint64_t Word, unsigned Within, unsigned Count, unsigned At) {
        Cell Now = IsZeroed ? Cell() : In->initial(Word);
        Written Own = Heap.lookup(Word);
        Missing |= (((Now.Unknown & ~Own.Mask) >> Within) & lowBits(Count))
                   << At;
        Now.blend(Own.Mask, Own.Value);
        Result.blend(lowBits(Count) << At, Now.slice(Within, Count), At);
      });
  return Result;
}

Cell Interpreter::peek(uint64_t Address, unsigned Size) {
  uint64_t Missing = 0;
  return peek(Address, Size, Missing);
}

Cell Interpreter::read(uint64_t Address, Type &Ty, const Value *Reader) {
  unsigned Width = widthOf(Ty), Size = divideCeil(Width, 8);
  uint64_t Missing = 0;
  Cell Result = peek(Address, Size, Missing);
  if (Missing) {
    In->fill(Address, Missing, Ty, Reader, NumEvents);
    Result = peek(Address, Size);
  }
  return Result.slice(0, Width);
}

void Interpreter::write(uint64_t Address, unsigned Size, Cell Value) {
  if (Slot *S = slotAt(Address)) {
    uint64_t Offset = W.Space.offsetOf(Address), End = 8 * S->Cells.size();
    if (Offset < End)
      insertBits(S->Cells.data(), 8 * Offset,
                 8 * std::min<uint64_t>(Size, End - Offset), Value);
    return;
  }
  forEachWord(8 * Address, 8 * Size,
              [&](uint64_t Word, unsigned Within, unsigned Count, unsigned At) {
                Written &Own = Heap[Word];
                Own.Mask |= lowBits(Count) << Within;
                Own.Value.blend(lowBits(Count) << Within,
                                Value.slice(At, Count), Within);
              });
}

bool Interpreter::load(const Inst &I) {
  const auto &Load = cast<LoadInst>(*I.Code);
  Cell Address = *value(*I.Operands[0]);
  Node &Self = *I.Self;
  setUnknown(Self);
  if (!canAccess(Address, divideCeil(Self.Width, 8), false, Load.getAlign()))
    return false;
  if (Self.Ty->isIntOrPtrTy() && Self.Width - 1 < 64)
    *Self.Cells = read(Address.Bits, *Self.Ty, &Load);
  else if (Self.Width && (!Self.Ty->isVectorTy() ||
                          widthOf(*Self.Ty->getScalarType()) % 8 == 0))
    forEachLeaf(*Self.Ty, 0, [&](Type &Ty, unsigned Offset) {
      insertBits(Self.Cells, Offset, widthOf(Ty),
                 read(Address.Bits + (Offset / 8), Ty, &Load));
    });
  return Self.Cells->Unknown || isAllowed(Load, Self.Cells->Bits);
}

bool Interpreter::store(const Inst &I) {
  Node &Stored = *I.Operands[0];
  const Cell *Cells = value(Stored);
  Cell Address = *value(*I.Operands[1]);
  unsigned Size = divideCeil(Stored.Width, 8);
  if (!Size ||
      !canAccess(Address, Size, true, cast<StoreInst>(I.Code)->getAlign()))
    return false;
  for (unsigned At = 0; At < Size; At += 8)
    write(Address.Bits + At, std::min(Size - At, 8U), Cells[At / 8]);
  return true;
}

bool Interpreter::transfer(const Inst &I, const MemIntrinsic &Call) {
  Cell To = *value(*I.Operands[0]), From = *value(*I.Operands[1]);
  Cell Length = *value(*I.Operands[2]);
  uint64_t Size = Length.Bits;
  bool IsCopy = isa<MemTransferInst>(Call);
  if (!Length.isDefined() || !Size)
    return Length.isDefined();
  if (Size > MaxBytes || !(IsCopy || isa<MemSetInst>(Call)) ||
      !canAccess(To, Size, true, Call.getDestAlign().valueOrOne()) ||
      (IsCopy && !canAccess(From, Size, false)))
    return false;
  if (isa<MemCpyInst>(Call) && To.Bits != From.Bits &&
      AbsoluteDifference(To.Bits, From.Bits) < Size)
    return false;
  constexpr uint64_t Spread = 0x0101010101010101;
  SmallVector<Cell, 8> Words;
  for (uint64_t At = 0; At < Size; At += 8) {
    unsigned Count = std::min<uint64_t>(Size - At, 8);
    Words.push_back(
        IsCopy ? read(From.Bits + At,
                      *Type::getIntNTy(Call.getContext(), 8 * Count), nullptr)
               : Cell{From.Bits * Spread, From.Unknown * Spread,
                      From.Poison * Spread});
  }
  for (uint64_t At = 0; At < Size; At += 8)
    write(To.Bits + At, std::min<uint64_t>(Size - At, 8), Words[At / 8]);
  return true;
}

bool Interpreter::measureString(const Inst &I) {
  Cell Address = *value(*I.Operands[0]);
  Type &Byte = *Type::getInt8Ty(I.Code->getContext());
  for (uint64_t Length = 0; Length < MaxBytes && canAccess(Address, 1, false);
       ++Length, ++Address.Bits) {
    Cell Character = read(Address.Bits, Byte, nullptr);
    if (!Character.Bits) {
      *value(*I.Self) = {Length};
      return Character.isDefined();
    }
  }
  return false;
}

/// Whether \p Ty has a pointer at the byte \p Offset.
static bool hasPointerAt(const DataLayout &Layout, Type *Ty, uint64_t Offset) {
  APInt Within(64, Offset);
  while (Ty->isAggregateType() && Layout.getGEPIndexForOffset(Ty, Within))
    ;
  return Ty->isPointerTy();
}

/// Does what the call \p I may do to the memory that an argument points to.
void Interpreter::overwrite(const Inst &I, unsigned Argument) {
  uint64_t Address = value(*I.Operands[Argument])->Bits;
  const Slot *S = slotAt(Address);
  if (!S) {
    // A pass may have deleted the stores that come before.
    for (const ConstantRange &Range :
         cast<CallBase>(I.Code)
             ->getParamAttr(Argument, Attribute::Initializes)
             .getInitializes())
      for (int64_t At = Range.getLower().getSExtValue();
           Range.getUpper().sgt(At) && At < int64_t(MaxBytes); ++At)
        write(Address + At, 1, Cell::unknown(8));
    return;
  }
  uint64_t Start = W.Space.offsetOf(Address);
  uint64_t End = std::min(S->Size, MaxBytes);
  unsigned Step = W.Space.pointerWidth() / 8;
  Type *Ty = S->Code->getAllocatedType();
  for (uint64_t At = Start; At < End; At += Step)
    write(Address + At - Start, Step,
          At - Start < MaxOutput
              ? Cell{In->output(
                    NumEvents, Argument, At - Start,
                    [&] { return hasPointerAt(W.Layout, Ty, At); })}
              : Cell::unknown());
}

} // namespace salvor::check
