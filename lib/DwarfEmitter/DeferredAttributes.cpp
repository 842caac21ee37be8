//===- DeferredAttributes.cpp - Values that LLVM must not hash ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/DeferredAttributes.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace salvor {

DeferredAttributes::DeferredAttributes(DIE &Root, BumpPtrAllocator &Allocator)
    : Allocator(Allocator) {
  Root.addValue(Allocator, dwarf::DW_AT_decl_line, dwarf::DW_FORM_data4,
                DIEExpr(this));
}

DIEValue DeferredAttributes::postpone(DIE &Entry, const DIEValue &Offset,
                                      uint64_t Hash) {
  Postponed.emplace_back(&Entry, Offset);
  char Bytes[4];
  support::endian::write32le(Bytes, Hash);
  // The string's terminator is the fourth byte.
  return {Offset.getAttribute(), Offset.getForm(),
          new (Allocator) DIEInlineString(StringRef(Bytes, 3), Allocator)};
}

void DeferredAttributes::replaceAll() const {
  for (auto &[Entry, Offset] : std::exchange(Postponed, {}))
    Entry->replaceValue(Allocator, Offset.getAttribute(), Offset.getForm(),
                        Offset);
}

void DeferredAttributes::printImpl(raw_ostream &OS, const MCAsmInfo *) const {
  replaceAll();
  OS << 0;
}

bool DeferredAttributes::evaluateAsRelocatableImpl(MCValue &Result,
                                                   const MCAssembler *) const {
  replaceAll();
  Result = MCValue::get(int64_t{0});
  return true;
}

} // namespace salvor
