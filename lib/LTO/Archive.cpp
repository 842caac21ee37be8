//===- Archive.cpp - Data as metadata, both ways --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LTO/Archive.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace salvor {

Archive::Archive(const MDNode &Written, TermContext &Terms,
                 const Symbols &Globals)
    : Context(Written.getContext()),
      Unread(cast<MDString>(Written.getOperand(0))->getString()),
      UnreadNodes(Written.operands().drop_front()), Terms(&Terms),
      Globals(&Globals) {}

MDTuple *Archive::finish() {
  Nodes[0] = MDString::get(Context, Bytes);
  return MDTuple::get(Context, Nodes);
}

void Archive::know(const void *Object) {
  if (!isReading())
    Numbers[Object] = Known.size();
  Known.push_back(Object);
}

void Archive::transfer(uint64_t &Number) {
  if (isReading()) {
    unsigned Size = 0;
    Number = decodeULEB128(Unread.bytes_begin(), &Size, Unread.bytes_end());
    Unread = Unread.drop_front(Size);
    return;
  }
  std::array<uint8_t, 10> Encoded;
  Bytes.append(Encoded.data(),
               Encoded.data() + encodeULEB128(Number, Encoded.data()));
}

void Archive::transfer(const Metadata *&Node) {
  shared(Node, [&] {
    if (isReading())
      Node = UnreadNodes.consume_front();
    else
      Nodes.push_back(const_cast<Metadata *>(Node));
  });
}

/// The verifier allows no location among the nodes.
void Archive::transfer(const DILocation *&At) {
  shared(At, [&] {
    std::tuple<unsigned, unsigned, const DILocalScope *, const DILocation *,
               bool, uint64_t, uint8_t, bool>
        Fields;
    if (!isReading())
      Fields = {At->getLine(),      At->getColumn(),      At->getScope(),
                At->getInlinedAt(), At->isImplicitCode(), At->getAtomGroup(),
                At->getAtomRank(),  At->isDistinct()};
    std::apply(*this, Fields);
    if (!isReading())
      return;
    auto [Line, Column, ConstScope, ConstCall, IsImplicit, Group, Rank,
          IsDistinct] = Fields;
    auto *Scope = const_cast<DILocalScope *>(ConstScope);
    auto *Call = const_cast<DILocation *>(ConstCall);
    At = IsDistinct ? DILocation::getDistinct(Context, Line, Column, Scope,
                                              Call, IsImplicit, Group, Rank)
                    : DILocation::get(Context, Line, Column, Scope, Call,
                                      IsImplicit, Group, Rank);
  });
}

void Archive::transferContents(Term &T) {
  Op Operation = Op::Constant;
  unsigned Width = 0;
  SmallVector<Term, 3> Operands;
  SmallVector<uint64_t, 1> Words;
  if (!isReading()) {
    Operation = T->op();
    Width = T->width();
    append_range(Operands, T->operands());
    if (T->isOpaque())
      Words = {T->payload()};
    if (T->is(Op::Constant)) {
      APInt Value = T->value();
      Words.append(Value.getRawData(),
                   Value.getRawData() + Value.getNumWords());
    }
  }
  (*this)(Operation, Width);
  each(Operands);
  each(Words);
  if (!isReading())
    return;
  if (Operation == Op::Constant)
    T = Terms->constant(APInt(Width, Words));
  else if (Words.empty())
    T = Terms->operation(Operation, Width, Operands);
  else
    T = Terms->opaque(Operation, Width, Words[0], Operands);
}

void Archive::transfer(Term &T) {
  // A symbol holds a pointer, and is read as unknown.
  Term Own = !isReading() && T && !T->is(Op::Symbol) ? T : nullptr;
  shared(Own, [&] { transferContents(Own); });
  if (isReading())
    T = Own;
}

void Archive::constant(Value *&V) {
  const Metadata *Key = nullptr;
  if (const auto *Global = dyn_cast_if_present<GlobalValue>(V))
    Key = Symbols::keyOf(*Global);
  else if (isa_and_present<ConstantData>(V))
    Key = ValueAsMetadata::get(V);
  transfer(Key);
  if (const auto *Plain = dyn_cast_if_present<ConstantAsMetadata>(Key))
    V = Plain->getValue();
  else if (isReading())
    V = Globals->find(Key);
}

} // namespace salvor
