//===- Cell.h - Bits that may be unknown ------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_CELL_H
#define SALVOR_LIB_CHECK_CELL_H

#include "llvm/Support/MathExtras.h"

namespace salvor::check {

/// A mask of the low \p Width bits, or of all 64.
inline uint64_t lowBits(unsigned Width) {
  return Width >= 64 ? ~uint64_t(0) : (uint64_t(1) << Width) - 1;
}

/// Up to 64 bits of a value or of memory. A wider value is an array of cells.
struct Cell {
  uint64_t Bits = 0;
  /// The bits that the checker cannot compute, or that are undef.
  uint64_t Unknown = 0;
  /// The bits that the machine computes, but that the IR calls poison. Bits
  /// that are unknown as well come from memory that was never written.
  uint64_t Poison = 0;

  static Cell unknown(unsigned Width = 64) { return {0, lowBits(Width), 0}; }
  static Cell unwritten() { return {0, lowBits(64), lowBits(64)}; }

  bool isDefined() const { return !(Unknown | Poison); }

  /// The \p Width bits from \p Offset on, which must be less than 64.
  Cell slice(unsigned Offset, unsigned Width) const {
    uint64_t Mask = lowBits(Width);
    return {(Bits >> Offset) & Mask, (Unknown >> Offset) & Mask,
            (Poison >> Offset) & Mask};
  }

  /// Takes the bits in \p Mask from \p From, moved up by \p Offset.
  void blend(uint64_t Mask, Cell From, unsigned Offset = 0) {
    Bits = (Bits & ~Mask) | ((From.Bits << Offset) & Mask);
    Unknown = (Unknown & ~Mask) | ((From.Unknown << Offset) & Mask);
    Poison = (Poison & ~Mask) | ((From.Poison << Offset) & Mask);
  }
};

/// Cuts \p Width bits from \p Offset on where 64-bit words end. \p Visit gets
/// each part's word, its offset there, its width, and its offset in the range.
template <typename VisitorT>
void forEachWord(uint64_t Offset, unsigned Width, VisitorT Visit) {
  for (unsigned Done = 0; Done < Width;) {
    unsigned Within = (Offset + Done) % 64;
    unsigned Count = std::min(64 - Within, Width - Done);
    Visit((Offset + Done) / 64, Within, Count, Done);
    Done += Count;
  }
}

/// Up to 64 bits of an array of cells.
inline Cell extractBits(const Cell *From, uint64_t Offset, unsigned Width) {
  Cell Result;
  forEachWord(Offset, Width,
              [&](uint64_t Word, unsigned Within, unsigned Count, unsigned At) {
                Result.blend(lowBits(Count) << At,
                             From[Word].slice(Within, Count), At);
              });
  return Result;
}

/// Writes up to 64 bits into an array of cells.
inline void insertBits(Cell *Into, uint64_t Offset, unsigned Width, Cell Part) {
  forEachWord(Offset, Width,
              [&](uint64_t Word, unsigned Within, unsigned Count, unsigned At) {
                Into[Word].blend(lowBits(Count) << Within,
                                 Part.slice(At, Count), Within);
              });
}

/// A well mixed function of two numbers that is the same in every run.
inline uint64_t mix(uint64_t A, uint64_t B) {
  uint64_t X = (A * 0x9e3779b97f4a7c15) ^ (B + 0x632be59bd9b4e019);
  X = (X ^ (X >> 32)) * 0xd6e8feb86659fd93;
  X = (X ^ (X >> 32)) * 0xd6e8feb86659fd93;
  return X ^ (X >> 32);
}

/// Where a run's objects lie. Each has a number, and a wide range of addresses
/// to itself with the object in the middle.
class AddressSpace {
public:
  /// The first number of each kind of object.
  static constexpr uint64_t FirstInput = 0x1000, FirstSlot = 0x7000,
                            FirstGlobal = 0x8000;

  explicit AddressSpace(unsigned PointerWidth) : Shift(PointerWidth / 2) {}

  unsigned pointerWidth() const { return 2 * Shift; }
  uint64_t addressOf(uint64_t Object) const {
    // No low byte is 0, but for stack objects, whose numbers may change.
    uint64_t Skew = isOnStack(Object << Shift) ? 0 : 64 * (1 + (Object % 3));
    return (Object << Shift) + (uint64_t(1) << (Shift - 1)) + Skew;
  }
  uint64_t objectAt(uint64_t Address) const { return Address >> Shift; }
  int64_t offsetOf(uint64_t Address) const {
    return Address - addressOf(objectAt(Address));
  }
  bool isOnStack(uint64_t Address) const {
    return objectAt(Address) - FirstSlot < FirstGlobal - FirstSlot;
  }

private:
  unsigned Shift;
};

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_CELL_H
