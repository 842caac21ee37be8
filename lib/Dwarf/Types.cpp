//===- Types.cpp - Questions about source types ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dwarf/Types.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

const DIType *stripAliases(const DIType *Type) {
  while (isa_and_present<DIDerivedType>(Type) &&
         is_contained({DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type,
                       DW_TAG_restrict_type, DW_TAG_atomic_type,
                       DW_TAG_template_alias},
                      Type->getTag()))
    Type = cast<DIDerivedType>(Type)->getBaseType();
  return Type;
}

bool isPointer(const DIType *Type) {
  Type = stripAliases(Type);
  return Type && is_contained({DW_TAG_pointer_type, DW_TAG_reference_type,
                               DW_TAG_rvalue_reference_type},
                              Type->getTag());
}

const DIType *findPointerAt(const DIType *Type, uint64_t Offset) {
  Type = stripAliases(Type);
  const auto *Composite = dyn_cast_if_present<DICompositeType>(Type);
  if (!Composite)
    return !Offset && isPointer(Type) ? Type : nullptr;
  if (Composite->getTag() == dwarf::DW_TAG_array_type) {
    const DIType *Element = stripAliases(Composite->getBaseType());
    return Element && Element->getSizeInBits()
               ? findPointerAt(Element, Offset % Element->getSizeInBits())
               : nullptr;
  }
  for (const DINode *Node : Composite->getElements()) {
    const auto *Member = dyn_cast<DIDerivedType>(Node);
    if (!Member || Member->isStaticMember() || Member->isVirtual() ||
        (Member->getTag() != dwarf::DW_TAG_member &&
         Member->getTag() != dwarf::DW_TAG_inheritance) ||
        Offset < Member->getOffsetInBits())
      continue;
    if (const DIType *Found = findPointerAt(Member->getBaseType(),
                                            Offset - Member->getOffsetInBits()))
      return Found;
  }
  return nullptr;
}

bool isPadding(const DIType *Type, uint64_t Offset, uint64_t Width) {
  // An x87 long double. No other float is ever cut at this bit.
  if (const auto *Basic = dyn_cast_if_present<DIBasicType>(stripAliases(Type)))
    return Basic->getEncoding() == DW_ATE_float && Offset == 80;
  const auto *Record = dyn_cast_if_present<DICompositeType>(stripAliases(Type));
  if (!Record || Record->isForwardDecl() ||
      !is_contained(
          {DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_union_type},
          Record->getTag()))
    return false;
  return all_of(Record->getElements(), [&](const DINode *Element) {
    const auto *Member = dyn_cast_if_present<DIDerivedType>(Element);
    if (!Member)
      return !isa_and_present<DICompositeType>(Element);
    if (Member->isStaticMember() ||
        !is_contained({DW_TAG_member, DW_TAG_inheritance}, Member->getTag()))
      return true;
    const DIType *Inner = stripAliases(Member->getBaseType());
    if (Member->isVirtual() || !Inner)
      return false;
    uint64_t Start = Member->getOffsetInBits();
    uint64_t Size = Member->getSizeInBits() ? Member->getSizeInBits()
                                            : Inner->getSizeInBits();
    uint64_t Begin = std::max(Offset, Start);
    uint64_t End = std::min(Offset + Width, Start + Size);
    return Begin >= End || isPadding(Inner, Begin - Start, End - Begin);
  });
}

bool hasBitFields(const DIType *Type) {
  const auto *Record = dyn_cast_if_present<DICompositeType>(stripAliases(Type));
  return Record && any_of(Record->getElements(), [](const DINode *Element) {
           const auto *Member = dyn_cast_if_present<DIDerivedType>(Element);
           return Member && !Member->isStaticMember() &&
                  is_contained({DW_TAG_member, DW_TAG_inheritance},
                               Member->getTag()) &&
                  (Member->isBitField() || hasBitFields(Member->getBaseType()));
         });
}

} // namespace salvor
