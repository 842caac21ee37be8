//===- TailCallFrames.h - Locations in lldb's tail-call frames --*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_TAILCALLFRAMES_H
#define SALVOR_LIB_DWARFEMITTER_TAILCALLFRAMES_H

#include "DwarfEmitter/Description.h"

namespace salvor {

/// Makes lldb reject, in a synthesized tail-call frame, each location range of
/// \p Function that contains one of the sorted \p CallPositions.
void guardAgainstTailCallFrames(FunctionDescription &Function,
                                llvm::ArrayRef<Position> CallPositions);

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_TAILCALLFRAMES_H
