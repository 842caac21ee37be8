//===- Machine.cpp - A stopped program that holds values ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dwarf/Machine.h"
#include "salvor/Dwarf/Expression.h"

using namespace llvm;

namespace salvor {

Machine::Machine(TermContext &Terms, Dice &Random, const GlobalValue &Global)
    : Terms(Terms), Random(Random),
      Symbol(Terms.opaque(Op::Symbol, 64, bit_cast<uint64_t>(&Global))) {}

Term Machine::claim(Op Kind, ArrayRef<unsigned> Numbers, const APInt &Value,
                    unsigned Offset) {
  auto &File = Kind == Op::Register ? Registers : EntryValues;
  const auto *Free =
      find_if(Numbers, [&](unsigned N) { return !File.contains(N); });
  if (Free == Numbers.end())
    return nullptr;
  unsigned Width = *Free < FirstVectorRegister ? 64 : 128;
  if (Offset + Value.getBitWidth() > Width)
    return nullptr;
  (File[*Free] = Random.noise(Width)).insertBits(Value, Offset);
  return Terms.extract(Terms.opaque(Kind, Width, *Free), Offset,
                       Value.getBitWidth());
}

Term Machine::inRegister(const APInt &Value) {
  return claim(Op::Register,
               {0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 15}, Value,
               Random.oneIn(8) && Value.getBitWidth() <= 32 ? 8 : 0);
}

Term Machine::inVectorRegister(const APInt &Value, unsigned Offset) {
  return claim(Op::Register, {17, 32, 18, 31, 19, 20, 21, 22, 23, 24}, Value,
               Offset);
}

Term Machine::inEntryValue(const APInt &Value) {
  return claim(Op::EntryValue, {5, 17, 4, 32, 1, 2, 8, 9}, Value, 0);
}

unsigned Machine::append(std::vector<uint8_t> &Memory, const APInt &Value) {
  APInt Bits = Random.noise(alignTo(Value.getBitWidth(), 8) + 8);
  Bits.insertBits(Value, 0);
  unsigned Start = Memory.size();
  for (unsigned Bit = 0; Bit < Bits.getBitWidth(); Bit += 8)
    Memory.push_back(Bits.extractBitsAsZExtValue(8, Bit));
  return Start;
}

Term Machine::onStack(const APInt &Value, uint64_t Payload) {
  Term Address = Terms.add(Terms.opaque(Op::Frame, 64), append(Stack, Value));
  return Terms.opaque(Op::Load, Value.getBitWidth(), Payload, Address);
}

Term Machine::inGlobal(const APInt &Value) {
  unsigned Offset = append(Data, Value);
  Term Index = Random.oneIn(3) ? inRegister(APInt(32, -3, true)) : nullptr;
  Term Address = Random.oneIn(4) ? Terms.load(64, Symbol) : Symbol;
  if (Index)
    Address = Terms.add(Terms.add(Address, 3), Terms.sext(Index, 64));
  return Terms.load(Value.getBitWidth(), Terms.add(Address, Offset));
}

Term Machine::place(const APInt &Value) {
  unsigned Width = Value.getBitWidth();
  if (Width > 64 && !Random.oneIn(4)) {
    Term Low = place(Value.trunc(64));
    return Terms.concat(place(Value.extractBits(Width - 64, 64)), Low);
  }
  Term T = nullptr;
  switch (Width > 64 ? 0 : Random.below(16)) {
  case 0:
    return onStack(Value, Random.pick({uint64_t(0), InPlace}));
  case 1: {
    unsigned Offset = Random.pick({3, 8, 32});
    return Terms.extract(onStack(Value.concat(Random.noise(Offset))), Offset,
                         Width);
  }
  case 2:
  case 3:
    return inGlobal(Value);
  case 4:
  case 5:
    T = inEntryValue(Value);
    break;
  case 6:
  case 7:
  case 8:
    T = inVectorRegister(Value, Width <= 32 && Random.oneIn(4) ? 32 : 0);
    break;
  case 9:
    // The address of the global, less the same address as read from memory.
    if (Random.oneIn(3))
      T = Terms.add(
          place(Value),
          Terms.trunc(Terms.sub(Symbol, Terms.load(64, Symbol)), Width));
    break;
  default:
    T = inRegister(Value);
  }
  return T ? T : onStack(Value);
}

const GlobalValue &addGlobal(Module &M) {
  return *M.getOrInsertGlobal("data" + std::to_string(M.global_size()),
                              Type::getInt8Ty(M.getContext()));
}

Term locate(TermContext &Terms, RandomIR &IR, const Value *Root,
            Machine &State) {
  return IR.lift(Terms, Root,
                 [&](const APInt &Value) { return State.place(Value); });
}

} // namespace salvor
