//===- BitRange.h - A half-open range of bits -------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SUPPORT_BITRANGE_H
#define SALVOR_LIB_SUPPORT_BITRANGE_H

#include <algorithm>
#include <cstdint>

namespace salvor {

/// The bits from Begin up to but excluding End. By default, any.
struct BitRange {
  static constexpr int64_t Far = int64_t(1) << 48;

  int64_t Begin = -Far, End = Far;

  int64_t size() const { return End - Begin; }
  bool empty() const { return Begin >= End; }
  bool isExact() const { return size() < Far / 2; }
  bool contains(BitRange R) const { return Begin <= R.Begin && R.End <= End; }
  bool overlaps(BitRange R) const { return !(*this & R).empty(); }
  BitRange operator&(BitRange R) const {
    return {std::max(Begin, R.Begin), std::min(End, R.End)};
  }
  BitRange operator+(int64_t Bits) const { return {Begin + Bits, End + Bits}; }
  bool operator==(const BitRange &) const = default;
};

} // namespace salvor

#endif // SALVOR_LIB_SUPPORT_BITRANGE_H
