//===- splitIntoPieces.cpp - Splits with no carry between pieces ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Dwarf/Split.h"

using namespace llvm;

SmallVector<salvor::Piece, 2>
salvor::splitIntoPieces(TermContext &Terms, Term T, unsigned RegisterWidth) {
  if (T->width() <= RegisterWidth)
    return {{T->width(), T}};
  SmallVector<Piece, 2> Pieces;
  for (unsigned Offset = 0; Offset < T->width(); Offset += RegisterWidth) {
    auto Part = [&](Term X) { return Terms.extract(X, Offset, RegisterWidth); };
    Pieces.push_back(
        {RegisterWidth,
         T->operands().size() == 2
             ? Terms.binary(T->op(), Part(T->operand(0)), Part(T->operand(1)))
             : Part(T)});
  }
  return Pieces;
}
