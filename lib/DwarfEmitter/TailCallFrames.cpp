//===- TailCallFrames.cpp - Locations in lldb's tail-call frames ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// lldb gives a synthesized tail-call frame the register context of the next
// concrete frame, and searches location lists with that context's PC. Usually
// the PC is in another function, and no range matches. With recursion one does:
//
//   #0 g
//   #1 f  at `jmp g`    synthesized; lldb shows the variables of frame 2
//   #2 f  at `call f`
//
// A synthesized frame has no canonical frame address. So the ranges that
// contain `call f` start with `DW_OP_call_frame_cfa, DW_OP_drop`, which is an
// error in frame 1 and has no effect in frame 2.
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/TailCallFrames.h"
#include "DwarfEmitter/Concatenate.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

/// Whether lldb may evaluate \p Location without a canonical frame address.
static bool needsGuard(const DwarfExpression &Location) {
  return !is_contained({DW_OP_fbreg, DW_OP_call_frame_cfa, DW_OP_bit_piece,
                        DW_OP_call2, DW_OP_implicit_pointer},
                       Location.Bytes.front());
}

void guardAgainstTailCallFrames(FunctionDescription &Function,
                                ArrayRef<Position> CallPositions) {
  const DwarfExpression Guard{{DW_OP_call_frame_cfa, DW_OP_drop}, {}};
  DenseMap<unsigned, unsigned> GuardedIndices;
  for (VariableDescription &Variable : Function.Variables) {
    // A single location is valid at the tail call too.
    if (Variable.IsThroughout)
      continue;
    for (VariableDescription::Range &Range : Variable.Ranges) {
      const Position *Call = lower_bound(CallPositions, Range.Begin);
      if (Call == CallPositions.end() || *Call >= Range.End ||
          !needsGuard(Function.Expressions[Range.Expression]))
        continue;
      auto [It, IsNew] = GuardedIndices.try_emplace(
          Range.Expression, Function.Expressions.size());
      if (IsNew)
        Function.Expressions.push_back(concatenateExpressions(
            Guard, Function.Expressions[Range.Expression]));
      Range.Expression = It->second;
    }
  }
}

} // namespace salvor
