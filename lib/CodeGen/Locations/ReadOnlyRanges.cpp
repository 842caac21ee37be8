//===- ReadOnlyRanges.cpp - Turn locations into values --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/ReadOnlyRanges.h"
#include "Dwarf/Types.h"

using namespace llvm;

namespace salvor {

static bool isScalar(const DIType *Type) {
  const auto *Composite =
      dyn_cast_if_present<DICompositeType>(stripAliases(Type));
  return !Composite || Composite->getTag() == dwarf::DW_TAG_enumeration_type;
}

void ReadOnlyRanges::addUse(const VariableDescription &Variable,
                            Interval During, ArrayRef<Piece> Pieces,
                            ExpressionOptions Options) {
  Use New{static_cast<unsigned>(Result.Variables.size()),
          static_cast<unsigned>(Variable.Ranges.size() - 1),
          During,
          {},
          None};
  bool IsScalar = Pieces.size() == 1 && Pieces[0].Width <= Options.StackWidth &&
                  isScalar(Variable.Variable->getType());
  SmallVector<Piece, 4> ReadOnlyPieces(Pieces);
  for (Piece &P : ReadOnlyPieces) {
    auto Where = P.Value ? Storages.findStorage(P.Value, During.Begin, IsScalar)
                         : std::nullopt;
    P.IsReadOnly = Where.has_value();
    if (Where && !is_contained(New.Where, *Where))
      New.Where.push_back(*Where);
  }
  if (New.Where.empty())
    return;
  for (Writability::Storage Where : New.Where)
    Storages.addOwner(Where, During);

  auto [It, IsNew] =
      ReadOnlyExpressions.try_emplace(Variable.Ranges.back().Expression, None);
  if (auto Lowered =
          IsNew ? lowerLocation(ReadOnlyPieces, Options) : std::nullopt) {
    It->second = Result.Expressions.size();
    Result.Expressions.push_back(std::move(*Lowered));
  }
  New.ReadOnlyExpression = It->second;
  Uses.push_back(std::move(New));
}

/// \p OwnUses are all the uses of one variable, in order.
void ReadOnlyRanges::splitRanges(ArrayRef<Use> OwnUses,
                                 const BitVector &StopPositions) {
  VariableDescription &Variable = Result.Variables[OwnUses[0].VariableIndex];
  SmallVector<VariableDescription::Range, 2> Ranges;
  for (auto [Index, Whole] : enumerate(Variable.Ranges)) {
    // The first stop of a range also decides for the positions before it.
    size_t FirstPart = Ranges.size();
    Ranges.push_back(Whole);
    bool HasStop = false;
    auto Visit = [&](const Use &U, Position At) {
      unsigned Expression = all_of(U.Where,
                                   [&](Writability::Storage Where) {
                                     return Storages.isWritable(Where, At);
                                   })
                                ? Whole.Expression
                                : U.ReadOnlyExpression;
      if (!HasStop) {
        Ranges[FirstPart].Expression = Expression;
      } else if (Ranges.back().Expression != Expression) {
        Ranges.back().End = At;
        Ranges.push_back({{At, Whole.End}, Expression});
      }
    };
    for (; !OwnUses.empty() && OwnUses[0].RangeIndex == Index;
         OwnUses.consume_front()) {
      const Use &U = OwnUses[0];
      if (U.During.Begin == Whole.Begin)
        Visit(U, Whole.Begin);
      for (int At = StopPositions.find_first_in(U.During.Begin, U.During.End);
           At >= 0; At = StopPositions.find_first_in(At + 1, U.During.End)) {
        Visit(U, At);
        HasStop = true;
      }
    }
  }
  Variable.IsThroughout &= Ranges.size() == 1;
  erase_if(Ranges, [](const auto &R) { return R.Expression == None; });
  Variable.IsThroughout &= Ranges.size() == 1;
  Variable.Ranges = std::move(Ranges);
}

void ReadOnlyRanges::apply(const BitVector &StopPositions) {
  BitVector Positions = StopPositions;
  for (const Use &U : Uses)
    Positions.set(Result.Variables[U.VariableIndex].Ranges[U.RangeIndex].Begin);
  Storages.analyze(Positions);
  for (ArrayRef<Use> Rest = Uses; !Rest.empty();) {
    ArrayRef<Use> OwnUses = Rest.take_while(
        [&](const Use &U) { return U.VariableIndex == Rest[0].VariableIndex; });
    splitRanges(OwnUses, StopPositions);
    Rest = Rest.drop_front(OwnUses.size());
  }
}

} // namespace salvor
