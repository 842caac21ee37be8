//===- Term.cpp - Storing, walking and printing terms ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Term/Term.h"
#include "Term/Shapes.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace salvor {

APInt TermNode::value() const {
  return Width <= 64 ? APInt(Width, Payload) : *pointer<APInt>();
}

void TermNode::print(raw_ostream &OS) const {
  static constexpr const char *Names[] = {
      "",         "anchor",   "register",  "entry",  "frame",  "symbol", "load",
      "add",      "mul",      "udiv",      "sdiv",   "urem",   "srem",   "and",
      "or",       "xor",      "shl",       "lshr",   "ashr",   "eq",     "ult",
      "slt",      "feq",      "flt",       "select", "concat", "trunc",  "zext",
      "sext",     "popcount", "bitlength", "fadd",   "fsub",   "fmul",   "fdiv",
      "fconvert", "sitofp",   "uitofp",    "fptosi", "fptoui"};
  if (is(Op::Constant))
    return value().print(OS, /*isSigned=*/Width > 1);
  OS << Names[static_cast<unsigned>(Operation)] << '.' << Width;
  if (is(Op::Symbol))
    OS << '@' << pointer<GlobalValue>()->getName();
  else if (is(Op::Anchor))
    OS << '#' << Id;
  else if (is(Op::Register) || is(Op::EntryValue))
    OS << '#' << Payload;
  if (!NumOperands)
    return;
  OS << '(';
  interleaveComma(operands(), OS, [&](Term T) { T->print(OS); });
  OS << ')';
}

static uint64_t possibleBitsOf(const TermNode &T) {
  constexpr uint64_t All = ~uint64_t(0);
  if (T.is(Op::Constant))
    return T.width() <= 64 ? T.payload() : T.value().getRawData()[0];
  if (T.isOpaque())
    return All;
  uint64_t A = T.operand(0)->possibleBits();
  uint64_t B = T.operands().back()->possibleBits();
  auto From = [](unsigned Bit) { return ~maskOf(Bit); };
  switch (T.op()) {
  case Op::Add:
    return From(countr_zero(A | B)) & maskOf(bit_width(A | B) + 1);
  case Op::Mul:
    if (T.operand(1)->is(Op::Constant) && isPowerOf2_64(B))
      return A * B;
    return From(countr_zero(A) + countr_zero(B)) &
           maskOf(bit_width(A) + bit_width(B));
  case Op::And:
    return A & B;
  case Op::Or:
  case Op::Xor:
    return A | B;
  case Op::Select:
    return T.operand(1)->possibleBits() | B;
  case Op::Trunc:
  case Op::ZExt:
    return A;
  case Op::Concat:
    return T.operand(1)->width() < 64 ? B | A << T.operand(1)->width() : B;
  case Op::PopCount:
  case Op::BitLength:
    return maskOf(bit_width(T.width()));
  case Op::LShr:
    if (T.width() <= 64 && T.operand(1)->is(Op::Constant))
      return A >> B;
    [[fallthrough]];
  case Op::UDiv:
    return T.width() <= 64 ? maskOf(bit_width(A)) : All;
  case Op::URem:
    return T.width() <= 64 ? maskOf(bit_width(B)) : All;
  default:
    return All;
  }
}

TermContext::TermContext() : Table(256) {}

void TermContext::grow() {
  std::vector<Term> Old(Table.size() * 4);
  Old.swap(Table);
  size_t Mask = Table.size() - 1;
  for (Term T : Old) {
    if (!T)
      continue;
    size_t Index = T->Hash & Mask;
    while (Table[Index])
      Index = (Index + 1) & Mask;
    Table[Index] = T;
  }
}

Term TermContext::intern(Op O, unsigned Width, ArrayRef<Term> Operands,
                         uint64_t Payload) {
  auto Mix = [](uint64_t Seed, uint64_t Value) {
    uint64_t Product = (Seed ^ Value) * 0x9e3779b97f4a7c15;
    return Product ^ (Product >> 32);
  };
  uint64_t Mixed = Mix(Mix(uint64_t(Width) << 8, uint64_t(O)), Payload);
  unsigned Size = 1;
  for (Term Operand : Operands) {
    Mixed = Mix(Mixed, Operand->Id);
    Size += Operand->Size;
  }
  auto Hash = static_cast<unsigned>(Mixed);

  size_t Mask = Table.size() - 1;
  size_t Index = Hash & Mask;
  for (; Term T = Table[Index]; Index = (Index + 1) & Mask)
    if (T->Hash == Hash && T->is(O) && T->Width == Width &&
        T->Payload == Payload && T->operands() == Operands)
      return T;

  auto *T = new (Allocator) TermNode;
  T->Operation = O;
  T->NumOperands = Operands.size();
  T->Size = std::min(Size, 0xffffU);
  T->Width = Width;
  T->Id = Count++;
  T->Hash = Hash;
  T->Payload = Payload;
  copy(Operands, T->Operands);
  T->PossibleBits = possibleBitsOf(*T) & maskOf(Width);
  Table[Index] = T;
  if (Count > Table.size() / 2)
    grow();
  return T;
}

Term TermContext::constant(const APInt &Value) {
  if (Value.getBitWidth() <= 64)
    return intern(Op::Constant, Value.getBitWidth(), {}, Value.getZExtValue());
  Term &T = WideConstants[Value];
  if (!T)
    T = intern(Op::Constant, Value.getBitWidth(), {},
               bit_cast<uint64_t>(&WideValues.emplace_back(Value)));
  return T;
}

Term TermContext::constant(unsigned Width, uint64_t Value) {
  if (Width > 64)
    return constant(APInt(Width, Value));
  return intern(Op::Constant, Width, {}, Value & maskOf(Width));
}

Term TermContext::opaque(Op O, unsigned Width, uint64_t Payload,
                         ArrayRef<Term> Operands) {
  if (is_contained(Operands, nullptr))
    return nullptr;
  return intern(O, Width, Operands, Payload);
}

Term TermContext::operation(Op O, unsigned Width, ArrayRef<Term> Operands) {
  if (O == Op::Select)
    return select(Operands[0], Operands[1], Operands[2]);
  if (O == Op::Concat)
    return concat(Operands[0], Operands[1]);
  if (Operands.size() == 1)
    return convert(O, Operands[0], Width);
  return binary(O, Operands[0], Operands[1]);
}

Term TermContext::rebuild(Term T, ArrayRef<Term> Operands) {
  if (T->operands() == Operands)
    return T;
  return T->isOpaque() ? opaque(T->op(), T->width(), T->payload(), Operands)
                       : operation(T->op(), T->width(), Operands);
}

Term TermContext::rewrite(Term T,
                          function_ref<std::optional<Term>(Term)> Replace) {
  SmallDenseMap<Term, Term, 16> Done;
  auto Visit = [&](auto &Self, Term Old) -> Term {
    if (auto It = Done.find(Old); It != Done.end())
      return It->second;
    std::optional<Term> New = Replace(Old);
    if (!New) {
      SmallVector<Term, 3> Operands;
      for (Term Operand : Old->operands())
        Operands.push_back(Self(Self, Operand));
      New = rebuild(Old, Operands);
    }
    return Done[Old] = *New;
  };
  return T ? Visit(Visit, T) : nullptr;
}

bool anySubterm(Term T, function_ref<bool(Term)> Test, unsigned FirstId) {
  SmallPtrSet<Term, 16> Seen;
  SmallVector<Term, 16> Pending{T};
  while (!Pending.empty()) {
    Term Next = Pending.pop_back_val();
    if (Test(Next))
      return true;
    for (Term Operand : Next->operands().take_front(Next->is(Op::Load) ? 1 : 3))
      if (Operand->id() >= FirstId && Seen.insert(Operand).second)
        Pending.push_back(Operand);
  }
  return false;
}

} // namespace salvor
