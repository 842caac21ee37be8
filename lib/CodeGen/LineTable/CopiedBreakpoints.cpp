//===- CopiedBreakpoints.cpp - The copies of a line that gdb passes over --===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/LineTable/BreakpointLocations.h"

using namespace llvm;

namespace salvor {
namespace {

struct Stop {
  unsigned Instruction, Step;
};

} // namespace

/// A statement may have several stops. Whether \p S only continues one of the
/// others of its line, \p Stops, rather than being a new point of the optimized
/// code with the same location in the source.
static bool continuesAnother(const Code &Function,
                             ArrayRef<SourcePosition> Sites,
                             ArrayRef<Stop> Stops, Stop S) {
  auto IsCopy = [&](Stop Other) {
    const DILocation *Own = Sites[S.Instruction].InOptimized;
    const DILocation *Theirs = Sites[Other.Instruction].InOptimized;
    return Own != Theirs && isSameInSource(*Own, *Theirs);
  };
  Point Here = Function.pointAt(before(S.Instruction));
  auto LeadsHere = [&](Stop Other) {
    Point There = Function.pointAt(before(Other.Instruction));
    return Other.Step == S.Step && There != Here &&
           Function.dominates(There, Here) &&
           Function.block(There.Block).Loop ==
               Function.block(Here.Block).Loop &&
           !IsCopy(Other);
  };
  return any_of(Stops, LeadsHere) && none_of(Stops, [&](Stop Other) {
           return Other.Instruction < S.Instruction && IsCopy(Other);
         });
}

std::vector<unsigned> findCopiedStops(const Code &Function,
                                      const BitVector &Stock,
                                      ArrayRef<AddedStop> Added,
                                      ArrayRef<SourcePosition> Sites) {
  MapVector<std::pair<const Frame *, unsigned>, SmallVector<Stop, 2>> OfLine;
  auto Note = [&](const Frame &F, unsigned Line, Stop S) {
    OfLine[{&F, Line}].push_back(S);
  };
  for (unsigned Index : Stock.set_bits())
    if (const SourcePosition &S = Sites[Index]; !S.Steps.empty())
      Note(*S.In, S.Location->getLine(), {Index, S.Steps[0]});
  for (const AddedStop &S : Added) {
    const Frame *F = Sites[S.Instruction].In;
    while (F->InlinedAt != S.InlinedAt)
      F = F->Caller;
    Note(*F, S.Line, {S.Instruction, S.Step});
  }

  std::vector<unsigned> Result;
  for (auto &[Line, Stops] : OfLine) {
    // An unoptimized build stops at the first statement of a line.
    unsigned First = min_element(Stops, [](Stop A, Stop B) {
                       return A.Step < B.Step;
                     })->Step;
    unsigned Lowest = min_element(Stops, [](Stop A, Stop B) {
                        return A.Instruction < B.Instruction;
                      })->Instruction;
    for (Stop S : Stops)
      if (S.Step == First && S.Instruction != Lowest &&
          !continuesAnother(Function, Sites, Stops, S))
        Result.push_back(S.Instruction);
  }
  sort(Result);
  Result.erase(unique(Result), Result.end());
  return Result;
}

} // namespace salvor
