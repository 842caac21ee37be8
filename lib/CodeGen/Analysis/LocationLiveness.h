//===- LocationLiveness.h - Live registers and slots ------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_LOCATIONLIVENESS_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_LOCATIONLIVENESS_H

#include "CodeGen/Analysis/MachineValueTable.h"

namespace salvor {

/// The positions at which the program may still read each register, each spill
/// slot and the flags.
class LocationLiveness {
public:
  explicit LocationLiveness(const MachineValueTable &Machine);

  /// The end of the live interval of \p Location that contains \p At, or 0 if
  /// \p Location is dead at \p At.
  Position getLiveEnd(MachineLocation Location, Position At) const;

  /// The live intervals of \p Location, in order.
  llvm::ArrayRef<Interval> getIntervals(MachineLocation Location) const {
    return Intervals[Location];
  }

private:
  std::vector<llvm::SmallVector<Interval, 0>> Intervals;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_LOCATIONLIVENESS_H
