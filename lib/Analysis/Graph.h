//===- Graph.h - A control-flow graph that outlives its code ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Source functions, optimized IR and machine code are all reasoned about after
// LLVM has changed or freed them, so each keeps its shape in one of these.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_ANALYSIS_GRAPH_H
#define SALVOR_LIB_ANALYSIS_GRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace salvor {

/// The absence of an index.
constexpr unsigned None = ~0U;

/// A point between steps that knows its block, even if that is empty.
struct Point {
  unsigned Block;
  /// The index of the next step, or the end of the block.
  unsigned Next;

  bool operator==(const Point &) const = default;
};

/// Blocks of consecutively numbered steps, with dominators and loops. Block 0
/// is the entry. A loop is named by its header.
class Graph {
public:
  struct Block {
    unsigned Begin, End;
    llvm::SmallVector<unsigned, 2> Successors = {};
    /// Only those that are reachable, each once.
    llvm::SmallVector<unsigned, 2> Predecessors = {};
    llvm::SmallVector<unsigned, 2> Frontier = {};
    /// The index in reverse postorder, or None if unreachable.
    unsigned Rank = None;
    unsigned Dominator = None;
    /// The block dominates those whose TreeIn lies in [TreeIn, TreeOut).
    unsigned TreeIn = None, TreeOut = None;
    /// The innermost loop that has the block, and for a header the next one.
    unsigned Loop = None, OuterLoop = None;
  };

  /// Adds a block that starts where the last one ended.
  void addBlock(unsigned End) {
    Blocks.push_back({Blocks.empty() ? 0 : Blocks.back().End, End});
  }
  void addEdge(unsigned From, unsigned To) {
    Blocks[From].Successors.push_back(To);
  }
  /// Derives the rest, once all blocks and edges are there.
  void analyze();

  llvm::ArrayRef<Block> blocks() const { return Blocks; }
  const Block &block(unsigned Index) const { return Blocks[Index]; }
  /// The reachable blocks.
  llvm::ArrayRef<unsigned> reversePostorder() const { return Order; }
  /// The point before \p Step.
  Point pointOf(unsigned Step) const;

  bool dominates(unsigned A, unsigned B) const {
    return Blocks[A].TreeIn <= Blocks[B].TreeIn &&
           Blocks[B].TreeIn < Blocks[A].TreeOut;
  }
  bool dominates(Point A, Point B) const {
    return A.Block == B.Block ? A.Next <= B.Next : dominates(A.Block, B.Block);
  }
  bool isBackEdge(unsigned From, unsigned To) const {
    return Blocks[From].Rank >= Blocks[To].Rank;
  }
  bool isHeader(unsigned Index) const { return Blocks[Index].Loop == Index; }
  bool loopContains(unsigned Header, unsigned Index) const;
  /// Whether every cycle is a loop.
  bool isReducible() const { return IsReducible; }

private:
  void order();
  void findDominators();
  void findFrontiers();
  void findLoops();

  llvm::SmallVector<Block, 0> Blocks;
  llvm::SmallVector<unsigned, 2> Order;
  bool IsReducible = true;
};

} // namespace salvor

#endif // SALVOR_LIB_ANALYSIS_GRAPH_H
