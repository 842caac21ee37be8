//===- Input.cpp - What one run gets from outside -------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Input.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace salvor::check {

static std::optional<ConstantRange> rangeOf(const Value &V) {
  if (const auto *A = dyn_cast<Argument>(&V))
    return A->getRange();
  const auto &I = cast<Instruction>(V);
  if (const MDNode *Range = I.getMetadata(LLVMContext::MD_range))
    return getConstantRangeFromMetadata(*Range);
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->getRange() : std::nullopt;
}

static bool mayBeNull(const Value &V) {
  if (const auto *A = dyn_cast<Argument>(&V))
    return !A->hasNonNullAttr() && !A->hasPointeeInMemoryValueAttr();
  if (const auto *Call = dyn_cast<CallBase>(&V))
    return !Call->isReturnNonNull();
  const auto &I = cast<Instruction>(V);
  return !I.hasMetadata(LLVMContext::MD_nonnull) &&
         !I.hasMetadata(LLVMContext::MD_dereferenceable);
}

bool isAllowed(const Value &V, uint64_t Bits) {
  if (V.getType()->isPointerTy())
    return Bits || mayBeNull(V);
  if (!V.getType()->isIntegerTy() || V.getType()->getIntegerBitWidth() > 64)
    return true;
  std::optional<ConstantRange> Range = rangeOf(V);
  return !Range || Range->contains(APInt(Range->getBitWidth(), Bits));
}

/// The constants that \p Start is compared with, after casts and masks and
/// after a stay in a stack slot. They are the values that decide branches.
/// \p Other stands for any value that is not constant.
static SmallVector<uint64_t, 8> findHints(const Value &Start, uint64_t Other) {
  constexpr unsigned MaxVisits = 24;
  SmallVector<uint64_t, 8> Hints;
  SmallSetVector<const Value *, 8> Copies;
  Copies.insert(&Start);
  unsigned Visits = 0;
  for (size_t Index = 0; Index < Copies.size(); ++Index)
    for (const User *U : Copies[Index]->users()) {
      if (++Visits > MaxVisits)
        return Hints;
      bool IsSlot = isa<AllocaInst>(Copies[Index]);
      if (const auto *Switch = dyn_cast<SwitchInst>(U)) {
        for (auto Case : Switch->cases())
          Hints.push_back(Case.getCaseValue()->getLimitedValue());
      } else if (isa<ICmpInst>(U)) {
        if (const auto *Bound = dyn_cast<ConstantInt>(U->getOperand(1)))
          Hints.push_back(Bound->getLimitedValue());
        else if (isa<ConstantPointerNull>(U->getOperand(1)))
          Hints.push_back(0);
        else if (U->getOperand(1)->getType()->isIntegerTy())
          Hints.push_back(Other);
      } else if (const auto *Store = dyn_cast<StoreInst>(U)) {
        if (!IsSlot && isa<AllocaInst>(Store->getPointerOperand()))
          Copies.insert(Store->getPointerOperand());
      } else if (isa<CastInst, PHINode>(U) || (IsSlot && isa<LoadInst>(U)) ||
                 Operator::getOpcode(U) == Instruction::And) {
        Copies.insert(U);
      }
    }
  return Hints;
}

uint64_t Input::newObject() {
  return Space.addressOf(AddressSpace::FirstInput + NumObjects++);
}

/// An integer that has been chosen before, or 1.
uint64_t Input::earlier() {
  for (unsigned Try = 0; Try < 3 && !Choices.empty(); ++Try)
    if (const Choice &C = Choices[random() % Choices.size()];
        C.Ty && C.Ty->isIntegerTy())
      return C.Bits;
  return 1;
}

uint64_t Input::chooseInteger(unsigned Width, const Value *For) {
  enum Style { Small, Negative, Large };
  uint64_t Draw = random();
  // Only arguments follow the seed, or few runs would get far.
  bool IsStyled = Seed <= Large && isa_and_nonnull<Argument>(For);
  if (!IsStyled && For && Draw % 8 < 5)
    if (auto Hints = findHints(*For, earlier()); !Hints.empty())
      return Hints[random() % Hints.size()] +
             std::array{0, 0, 0, 1, -1}[Draw % 8];
  Draw = random();
  switch (IsStyled ? Seed : Draw % 12) {
  case Negative:
    return ~(random() % (Draw & 16 ? 8 : 2000));
  case Large:
    return random() >> (IsStyled || Draw & 16 ? 0 : 66 - Width) % 64;
  case Large + 1:
    return random() % 300;
  case Large + 2:
  case Large + 3:
    return 0;
  default:
    return 1 + (random() % 6);
  }
}

unsigned Input::widthOf(const Type &Ty) const {
  return Ty.isPointerTy() ? Space.pointerWidth()
                          : std::min(Ty.getScalarSizeInBits(), 64U);
}

uint64_t Input::choose(Type &Ty, const Value *For) {
  if (For && For->getType() != &Ty)
    For = nullptr;
  if (Ty.isPointerTy()) {
    bool IsNull = For && random() % 3 == 0 && mayBeNull(*For) &&
                  is_contained(findHints(*For, 1), 0U);
    return IsNull ? 0 : newObject();
  }
  // Quarters keep most arithmetic exact.
  double Real = double(int64_t(random() % 32) - 10) / 4;
  if (Ty.isDoubleTy())
    return bit_cast<uint64_t>(Real);
  if (Ty.isFloatTy())
    return bit_cast<uint32_t>(float(Real));
  unsigned Width = widthOf(Ty);
  // An integer with no use of its own may be a pointer that is being copied.
  if (!For && Width == Space.pointerWidth() && random() % 2)
    return newObject();
  uint64_t Bits = chooseInteger(Width, For) & lowBits(Width);
  if (For && !isAllowed(*For, Bits)) {
    ConstantRange Range = *rangeOf(*For);
    APInt Span = Range.getUpper() - Range.getLower();
    if (!Span.isZero())
      Bits = (Range.getLower() + (Bits % Span.getZExtValue())).getZExtValue();
  }
  return Bits;
}

uint64_t Input::remember(uint64_t Key, Choice C, const Value &For) {
  auto [It, IsNew] = Chosen.try_emplace(Key);
  if (IsNew) {
    It->second = C.Bits = choose(*C.Ty, &For);
    Choices.push_back(C);
  }
  return It->second & lowBits(widthOf(*C.Ty));
}

uint64_t Input::argument(const Argument &A, StringRef Name, Type &Ty,
                         unsigned Offset) {
  return remember(mix(A.getArgNo(), Offset),
                  {Choice::Argument, Name, Offset, 0, &Ty, 0, A.getArgNo()}, A);
}

uint64_t Input::result(const CallBase &Call, StringRef Callee, unsigned Event,
                       Type &Ty, unsigned Offset) {
  return remember(mix(mix(xxh3_64bits(Callee), Event), Offset),
                  {Choice::Result, Callee, Offset, 0, &Ty, Event + 1}, Call);
}

uint64_t Input::keyOfOutput(unsigned Event, unsigned Argument,
                            unsigned Offset) const {
  return mix(mix(mix(~Seed, Event), Argument), Offset);
}

uint64_t Input::output(unsigned Event, unsigned Argument, unsigned Offset,
                       function_ref<bool()> IsPointer) {
  uint64_t Key = keyOfOutput(Event, Argument, Offset);
  auto [It, IsNew] = Chosen.try_emplace(Key);
  if (IsNew)
    It->second = IsPointer() ? newObject() : Key % 8;
  if (IsNew && !Offset)
    Choices.push_back({Choice::Output, "", 0, 0, nullptr, Event + 1, Argument});
  return It->second;
}

bool Input::throws(unsigned Event) {
  bool Throws = Seed > 2 && mix(~Seed, Event) % 8 == 0;
  if (Throws)
    Thrown.insert(Event);
  return Throws;
}

void Input::fill(uint64_t Address, uint64_t Missing, Type &Ty,
                 const Value *Reader, unsigned Event) {
  uint64_t Bits = choose(Ty, Reader);
  forEachWord(8 * Address, alignTo(widthOf(Ty), 8),
              [&](uint64_t Word, unsigned Within, unsigned Count, unsigned At) {
                Memory.try_emplace(Word, Cell::unknown())
                    .first->second.blend(((Missing >> At) & lowBits(Count))
                                             << Within,
                                         {Bits >> At}, Within);
              });
  Choices.push_back({Choice::Memory, "", Address, Bits & Missing, &Ty, Event});
}

std::string Input::show(uint64_t Bits, unsigned Width) const {
  uint64_t Object = Space.objectAt(Bits);
  int64_t Offset = Space.offsetOf(Bits);
  constexpr int64_t MaxOffset = 1 << 14;
  if (Width != Space.pointerWidth() || Object < AddressSpace::FirstInput ||
      Object > lowBits(16) || std::abs(Offset) > MaxOffset)
    return itostr(SignExtend64(Bits, std::max(Width, 2U)));
  std::string Name =
      Object >= AddressSpace::FirstGlobal
          ? "&global" + utostr(Object - AddressSpace::FirstGlobal + 1)
      : Object >= AddressSpace::FirstSlot
          ? "&local"
          : "&object" + utostr(Object - AddressSpace::FirstInput + 1);
  return Offset ? Name + (Offset > 0 ? "+" : "") + itostr(Offset) : Name;
}

std::string Input::describe(const Choice &C) const {
  std::string Text;
  raw_string_ostream OS(Text);
  unsigned Width = Space.pointerWidth();
  if (C.Of == Choice::Output) {
    OS << "call " << C.Event << " fills argument " << C.Place + 1 << " with";
    for (unsigned At = 0;; At += Width / 8) {
      auto Word = Chosen.find(keyOfOutput(C.Event - 1, C.Place, At));
      if (Word == Chosen.end())
        return Text;
      OS << ' ' << show(Word->second, Width);
    }
  }
  if (C.Of == Choice::Memory)
    OS << *C.Ty << " at " << show(C.Where, Width);
  else if (C.Of == Choice::Result)
    OS << C.Name << "() as call " << C.Event;
  else if (C.Name.empty())
    OS << "argument " << C.Place + 1;
  else
    OS << (isDigit(C.Name[0]) ? "%" : "") << C.Name;
  if (C.Of != Choice::Memory && C.Where)
    OS << " at byte " << C.Where / 8;
  OS << " = ";
  if (C.Ty->isDoubleTy() || C.Ty->isFloatTy())
    OS << format("%g", C.Ty->isDoubleTy() ? bit_cast<double>(C.Bits)
                                          : bit_cast<float>(uint32_t(C.Bits)));
  else
    OS << show(C.Bits, widthOf(*C.Ty));
  return Text;
}

std::vector<std::string> Input::describe(unsigned Event) const {
  std::vector<std::string> Lines;
  for (const Choice &C : Choices)
    if (C.Event <= Event)
      Lines.push_back(describe(C));
  for (unsigned Call : seq(Event))
    if (Thrown.contains(Call))
      Lines.push_back("call " + utostr(Call + 1) + " throws");
  return Lines;
}

} // namespace salvor::check
