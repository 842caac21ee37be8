//===- Values.cpp - Compare a value across builds -------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Values.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace salvor::audit;

namespace {
/// The kind of memory that a number is an address in.
enum class Region { None, Heap, Program, StackOrLibrary };
} // namespace

static std::optional<uint64_t> getBits(const Scalar &Shown) {
  StringRef Text = *Shown.Text;
  if (Shown.Kind == Scalar::Type::Float) {
    double Number = 0;
    if (!to_float(Text, Number) || (Shown.Bits != 32 && Shown.Bits != 64))
      return std::nullopt;
    return Shown.Bits == 64 ? bit_cast<uint64_t>(Number)
                            : bit_cast<uint32_t>(static_cast<float>(Number));
  }
  bool IsNegative = Text.consume_front("-");
  uint64_t Number = 0;
  if (Shown.Bits > 64 || Text.getAsInteger(10, Number))
    return std::nullopt;
  return (IsNegative ? -Number : Number) &
         maskTrailingOnes<uint64_t>(Shown.Bits);
}

static Region getRegion(const Quantity &Shown) {
  constexpr Extent Heap{HeapBegin, HeapBegin + HeapBytes};
  constexpr Extent High{0x6800'0000'0000, 0x8000'0000'0000};
  if (Shown.Read.Kind == Scalar::Type::Float || Shown.Read.Bits != 64)
    return Region::None;
  uint64_t Address = getBits(Shown.Read).value_or(0);
  // A pointer may be just past the last variable.
  Extent Image{Shown.File.Image.Begin, Shown.File.Image.End + 1};
  if (Image.contains(Address - Shown.Bias))
    return Region::Program;
  if (Heap.contains(Address))
    return Region::Heap;
  return High.contains(Address) ? Region::StackOrLibrary : Region::None;
}

/// Returns what an address in the program is in any build, or nothing.
static std::string nameTarget(const Quantity &Shown) {
  constexpr size_t MostCharacters = 32;
  uint64_t Address = *getBits(Shown.Read) - Shown.Bias;
  if (const Symbol *Owner = Shown.File.findSymbol(Address)) {
    std::string Name = getBaseName(demangle(Owner->Name)).str();
    uint64_t Offset = Address - Owner->Range.Begin;
    return "&" + Name + (Offset ? "+" + std::to_string(Offset) : "");
  }
  StringRef Text = toStringRef(Shown.File.getConstantBytes(Address))
                       .take_front(MostCharacters)
                       .split('\0')
                       .first;
  auto IsText = [](char C) { return isPrint(C) || isSpace(C); };
  if (Text.empty() || !all_of(Text, IsText))
    return "";
  std::string Result;
  raw_string_ostream(Result).write_escaped(Text);
  return '"' + Result + (Text.size() == MostCharacters ? "\"..." : "\"");
}

static Agreement compareInProgram(const Quantity &Expected,
                                  const Quantity &Shown) {
  std::string Wanted = nameTarget(Expected), Found = nameTarget(Shown);
  if (Wanted.empty() || Found.empty()) {
    // Without a bias, many a plain number looks like an address.
    bool IsAddress =
        Expected.Read.Kind == Scalar::Type::Pointer || Expected.Bias != 0;
    return IsAddress ? Agreement::SameRegion : Agreement::Unclear;
  }
  // Equal constants get merged, and the end of one array is the start of
  // another.
  return Wanted == Found ? Agreement::Same : Agreement::Unclear;
}

Agreement salvor::audit::compareValues(const Quantity &Expected,
                                       const Quantity &Shown) {
  if (Expected.Read.Text == Shown.Read.Text)
    return Agreement::Same;
  Region Wanted = getRegion(Expected), Found = getRegion(Shown);
  if (Shown.Read.Text == Scalar::Implicit)
    return Wanted == Region::None ? Agreement::Unclear : Agreement::SameRegion;
  if (Wanted == Region::None || Found == Region::None)
    return Agreement::Different;
  // An optimizer may do without an allocation, and then later blocks move.
  if (Wanted == Region::Heap && Expected.Heap != Shown.Heap)
    return Found == Wanted ? Agreement::SameRegion : Agreement::Unclear;
  if (Wanted == Region::Heap || Found == Region::Heap)
    return Agreement::Different;
  // It may also use a constant in the place of a local copy.
  if (Wanted != Found)
    return Agreement::Unclear;
  return Wanted == Region::Program ? compareInProgram(Expected, Shown)
                                   : Agreement::SameRegion;
}

std::string salvor::audit::describeValue(const Quantity &Shown) {
  const Scalar &Read = Shown.Read;
  if (Read.Text == Scalar::Implicit)
    return "<synthetic pointer>";
  Region Where = getRegion(Shown);
  bool IsPointer = Read.Kind == Scalar::Type::Pointer;
  if (Where == Region::StackOrLibrary)
    return "<stack or library>";
  if (Where == Region::Program && (IsPointer || Shown.Bias)) {
    std::string Name = nameTarget(Shown);
    return Name.empty() ? "<in the program>" : Name;
  }
  if (std::optional<uint64_t> Bits = getBits(Read); Bits && IsPointer)
    return "0x" + utohexstr(*Bits, /*LowerCase=*/true);
  return *Read.Text;
}

std::optional<uint64_t> salvor::audit::getStableBits(const Quantity &Shown) {
  Region Where = getRegion(Shown);
  // The text of a NaN does not have its bits.
  if (Where == Region::Program || Where == Region::StackOrLibrary ||
      Shown.Read.Text == "nan")
    return std::nullopt;
  return getBits(Shown.Read);
}

bool salvor::audit::isPaint(const Scalar &Shown, uint8_t Paint) {

  std::optional<uint64_t> Bits = getBits(Shown);
  return Bits && *Bits == getPainted(Paint, Shown.FirstBit, Shown.Bits);
}
