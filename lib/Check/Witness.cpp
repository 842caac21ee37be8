//===- Witness.cpp - The report of a wrong value --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Trials.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace salvor::check {
namespace {

/// A scalar within a variable.
struct Member {
  std::string Path;
  const DIType *Ty;
  uint64_t Offset, Width;
};

} // namespace

/// Narrows \p M to its element or field at \p Bit, if it has one.
static bool descend(Member &M, uint64_t Bit) {
  const auto *Composite = dyn_cast_or_null<DICompositeType>(M.Ty);
  if (!Composite)
    return false;
  if (Composite->getTag() == dwarf::DW_TAG_array_type) {
    const DIType *Element = underlying(Composite->getBaseType());
    uint64_t Width = Element ? Element->getSizeInBits() : 0;
    if (!Width || Composite->getElements().size() != 1)
      return false;
    uint64_t Index = (Bit - M.Offset) / Width;
    M = {M.Path + "[" + utostr(Index) + "]", Element,
         M.Offset + (Index * Width), Width};
    return true;
  }
  for (const DINode *Element : Composite->getElements()) {
    const auto *Field = dyn_cast_or_null<DIDerivedType>(Element);
    const DIType *Ty = Field ? underlying(Field->getBaseType()) : nullptr;
    if (!Ty || Field->isStaticMember())
      continue;
    uint64_t Offset = M.Offset + Field->getOffsetInBits();
    uint64_t Width =
        Field->getSizeInBits() ? Field->getSizeInBits() : Ty->getSizeInBits();
    if (Bit - Offset >= Width)
      continue;
    StringRef Name = Field->getName();
    M = {Name.empty() ? M.Path : M.Path + "." + Name.str(), Ty, Offset, Width};
    return true;
  }
  return false;
}

static Member findMember(const Mismatch &M) {
  const DILocalVariable &V = *M.Source.Variable;
  bool IsPointee = M.Word >= Sighting::FirstPointeeWord;
  uint64_t First = 64 * (M.Word % Sighting::FirstPointeeWord);
  const DIType *Ty = IsPointee ? pointeeOf(V) : underlying(V.getType());
  Member Found{IsPointee ? "(*" + V.getName().str() + ")" : V.getName().str(),
               Ty, 0, Ty && Ty->getSizeInBits() ? Ty->getSizeInBits() : 64};
  while (descend(Found, First + countr_zero(M.Differing)))
    ;
  if (Found.Offset < First || Found.Offset + Found.Width > First + 64)
    Found = {formatv("{0}, bytes {1} to {2}", Found.Path,
                     (std::max(First, Found.Offset) - Found.Offset) / 8,
                     ((First + 63 - Found.Offset) / 8)),
             nullptr, First, 64};
  Found.Offset -= First;
  return Found;
}

static std::string show(const Member &M, uint64_t Word, const Input &In) {
  uint64_t Bits = (Word >> M.Offset) & lowBits(M.Width);
  const auto *Basic = dyn_cast_or_null<DIBasicType>(M.Ty);
  if (Basic && Basic->getEncoding() == dwarf::DW_ATE_float &&
      (M.Width == 32 || M.Width == 64)) {
    SmallString<24> Text;
    (M.Width == 32 ? APFloat(bit_cast<float>(uint32_t(Bits)))
                   : APFloat(bit_cast<double>(Bits)))
        .toString(Text);
    return std::string(Text);
  }
  std::string Text = In.show(Bits, M.Width);
  bool IsUnsigned =
      Basic && Basic->getSignedness() != DIBasicType::Signedness::Signed;
  return IsUnsigned && Text.starts_with('-') ? utostr(Bits) : Text;
}

/// The cause of \p M, and its remedy.
static std::pair<StringRef, StringRef> diagnose(const Change &C,
                                                const Mismatch &M) {
  const Record &R = M.Source;
  if (M.Word >= Sighting::FirstPointeeWord)
    return {"pointee",
            "make the pointer unavailable while the object is stale"};
  if (R.IsDeclare || !R.Code || R.Expression->startsWithDeref() ||
      (computes(*R.Expression) && !R.Expression->isImplicit()))
    return {"memory", "keep each store linked to its dbg_assign, and describe "
                      "by value the bits that memory lacks"};
  if (M.Shown.Unknown & M.Shown.Poison)
    return {"not-computed", "give the record the value that reaches it, as "
                            "salvor::Cloner does"};
  SmallVector<const Record *, 8> Old, New;
  for (auto [Side, List] :
       {std::pair(&C.Before, &Old), std::pair(&std::as_const(C.After), &New)})
    for (const Record &Other : Side->Records.All)
      if (Other.Number == R.Number)
        List->push_back(&Other);
  if (computes(*R.Expression) && none_of(Old, [&](const Record *Other) {
        return Other->Expression == R.Expression;
      }))
    return {"expression", "make the expression exact in width and sign, as "
                          "salvor::salvageRecords does"};
  if (!equal(Old, New, [&](const Record *A, const Record *B) {
        return C.Before.Insts[A->Position].Block ==
               C.After.Insts[B->Position].Block;
      }))
    return {"stale", "keep a record, if only of poison, on each path that "
                     "assigns the variable, and on no other"};
  return {"changed-value",
          "salvage or kill the records of a value before changing it"};
}

Finding describe(const Change &C, const Mismatch &M, const Input &In,
                 unsigned Time) {
  auto [Cause, Remedy] = diagnose(C, M);
  Finding F = C.finding(WrongValue, Cause, M.Where.At);
  F.Variable = M.Source.Variable->getName();
  F.Remedy = Remedy;
  F.Inputs = In.describe(Time);
  addRecords(F, C, M.Source);

  Member Part = findMember(M);
  uint64_t Mask = lowBits(Part.Width) << Part.Offset;
  raw_string_ostream OS(F.Message);
  OS << "'" << Part.Path << "' ";
  if (!(M.Shown.Unknown & M.Shown.Poison & Mask))
    OS << "shows "
       << show(Part, M.Shown.Bits | (M.Truth.value_or(0) & M.Shown.Unknown),
               In);
  else if (Cause == "not-computed")
    OS << "is bound to a value that the path has not computed";
  else
    OS << "shows memory that was never written";
  if (M.Where.isCall())
    OS << " at the call of " << show(*M.Where.Operands.back());
  else
    OS << " at this '" << M.Where.Code->getOpcodeName() << "'";
  if (M.Truth)
    OS << ", but is " << show(Part, *M.Truth, In);
  else if (Cause != "not-computed")
    OS << ", which it never is in the source";
  return F;
}

} // namespace salvor::check
