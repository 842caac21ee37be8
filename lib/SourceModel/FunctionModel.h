//===- FunctionModel.h - The model of a source function ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The model of one source function. It holds no pointer into the IR, so no
// pass can falsify it.
//
//   int found = 0;                  found = 0
//   if (p->n > 3) found = 1;        L = load(p + 8); found = 1
//   ...                             found = J, and J is 3 < L ? 1 : 0
//
// Every instruction of the unoptimized IR is a step. A local whose address is
// never passed on is cut into slices, each a cell of terms. An anchor stands
// for the value that its step or block gave the last time that it ran.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SOURCEMODEL_FUNCTIONMODEL_H
#define SALVOR_LIB_SOURCEMODEL_FUNCTIONMODEL_H

#include "Analysis/SSAVariable.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>

namespace salvor {

/// A value that the source does not compute from others.
struct SourceSymbol {
  enum Kind : uint8_t {
    /// Index is its number.
    Argument,
    CallResult,
    /// Of memory that is not modelled, at Address if that is known.
    Load,
    /// Any other instruction.
    Result,
    /// Index is the constant's in Source::Globals.
    Global,
    /// The value of slice Index on entry to a block.
    Join,
    /// The value of a slice that has not been assigned.
    Undefined,
  };

  Kind What;
  /// The step at which it takes its value.
  Point At;
  unsigned Index = 0;
  Term Address = nullptr;
  unsigned Width = 0;
  bool IsPointer = false;
  /// The variable whose records follow it through the optimizer, if any.
  const llvm::DILocalVariable *Marker = nullptr;
  /// The bit at which this symbol starts in the value that Marker names.
  unsigned MarkerOffset = 0;
  /// For a member of an aggregate value, its bits in that value.
  Term Definition = nullptr;
};

/// An alloca that is not promoted within its function, or the memory behind an
/// argument that holds a variable.
struct StackObject {
  /// The symbol of its address.
  Term Address = nullptr;
  /// In bytes, or 0 if it is not a constant.
  uint64_t Size = 0;
  /// Whether the argument points to a copy that belongs to the callee.
  bool IsByValue = false;
};

/// An effect of a step on memory other than the slices.
struct MemoryAccess {
  enum Kind : uint8_t {
    /// Operand is the value, which may be unknown.
    Store,
    /// Operand is the address of the source.
    Copy,
    LifetimeStart,
    /// The step uses Address in a way that the model does not follow.
    Escape,
  };
  Kind What = Store;
  unsigned Step = 0;
  Term Address = nullptr, Operand = nullptr;
  /// In bytes, or 0 if it is not a constant.
  uint64_t Size = 0;
  bool IsVolatile = false;
};

/// A variable that is the memory at an address.
struct MemoryVariable {
  const llvm::DILocalVariable *Node = nullptr;
  Term Address = nullptr;
};

/// A run of bits of a local, or a phi of the unoptimized IR.
struct SourceSlice {
  unsigned Offset, Width;
  /// For a local, its values.
  SSAVariable Values = {};
  /// For a phi, its values by predecessor.
  llvm::SmallVector<std::pair<unsigned, Term>, 0> Incoming = {};
};

struct SourceVariable {
  const llvm::DILocalVariable *Node;
  /// Its slices, whose offsets count from Base.
  unsigned FirstSlice, EndSlice, Base;
};

struct SourceCall {
  unsigned Step;
  /// Null for an indirect call, or one to a function without debug information.
  const llvm::DISubprogram *Callee;
  /// Whether the module has the definition that is sure to be called.
  bool IsDefinedHere = false;
  llvm::SmallVector<Term, 2> Arguments = {};
  /// Until link-time optimization, the name by which it will find the callee.
  const llvm::MDString *Symbol = nullptr;
  /// False for an intrinsic that has no effect other than its MemoryAccess.
  bool MayAccessMemory = true;
  bool MayThrow = true, ReturnsTwice = false;
};

/// How a block chooses its successor.
struct SourceBranch {
  /// Null if it has one successor or the choice is unknown.
  Term Condition = nullptr;
  /// The value of Condition for each successor but the last, the default.
  llvm::SmallVector<Term, 1> Cases = {};
};

struct SourceLoop {
  unsigned Header;
  /// What the loop's metadata begins with, which the optimizer keeps.
  const llvm::DILocation *Start = nullptr;
};

/// A value of a loop that is read after it.
struct SourceExit {
  unsigned Loop;
  const llvm::DILocalVariable *Marker;
};

class FunctionModel {
public:
  FunctionModel(const llvm::DISubprogram &Subprogram, TermContext &Terms)
      : Subprogram(&Subprogram), Terms(Terms) {}

  const SourceSymbol &getSymbol(Term T) const { return Anchors[T->payload()]; }
  Term anchor(unsigned Index) const {
    return Terms.opaque(Op::Anchor, Anchors[Index].Width, Index);
  }
  bool isUndefined(Term T) const {
    return T && T->is(Op::Anchor) &&
           getSymbol(T).What == SourceSymbol::Undefined;
  }

  /// The value of \p Slice before \p Step.
  Term valueAt(unsigned Slice, Point At) const {
    return definitionOf(Slices[Slice].Values.valueAt(At));
  }
  /// What the join \p A is when its block is entered from \p From.
  Term valueOnEdge(const SourceSymbol &A, unsigned From) const;
  /// The cells of slices hold numbered assignments. This gives their values.
  Term definitionOf(Term Held) const {
    return Held && Held->is(Op::Constant) ? Definitions[Held->payload()] : Held;
  }

  /// Whether \p V may be in scope where \p Block begins.
  bool isVisibleOnEntry(const SourceVariable &V, unsigned Block) const;
  /// The joins of variables that may be in scope there.
  llvm::SmallVector<Term, 8> visibleJoins() const;

  /// The steps that \p At, in any inlined copy, may be the location of.
  llvm::ArrayRef<unsigned> stepsAt(const llvm::DILocation &At) const;
  const SourceCall *callAt(unsigned Step) const;
  /// The steps that may be a call of \p Callee from \p At.
  llvm::SmallVector<unsigned, 1>
  findCalls(const llvm::DILocation &At, const llvm::DISubprogram *Callee) const;

  const llvm::DISubprogram *Subprogram;
  TermContext &Terms;
  Graph Flow;
  /// For each step.
  std::vector<const llvm::DILocation *> Locations;
  /// The steps that may change memory other than the slices.
  llvm::BitVector Writes;
  /// Those that may read it.
  llvm::BitVector Reads;
  /// The step at which the parameters have their values.
  unsigned FirstStatement = 0;
  std::vector<SourceSymbol> Anchors;
  std::vector<SourceSlice> Slices;
  std::vector<Term> Definitions;
  std::vector<SourceVariable> Variables;
  std::vector<MemoryVariable> MemoryVariables;
  std::vector<StackObject> Objects;
  /// In the order of their steps.
  std::vector<MemoryAccess> Accesses;
  /// False for a model from bitcode format 1, which lacks the above three.
  bool HasMemoryModel = true;
  /// The blocks that return, and those that resume unwinding.
  llvm::SmallVector<unsigned, 1> ReturnBlocks, ResumeBlocks;
  /// In the order of their steps.
  std::vector<SourceCall> Calls;
  /// For each block.
  std::vector<SourceBranch> Branches;
  /// In the order of their headers.
  std::vector<SourceLoop> Loops;
  std::vector<llvm::WeakTrackingVH> Globals;
  /// The value returned, if there is one return, and its step.
  Term Returned = nullptr;
  unsigned ReturnStep = 0;
  llvm::DenseMap<Term, SourceExit> Exits;
  /// The sums that would be undefined behaviour if they wrapped as signed.
  llvm::DenseSet<Term> NeverWrap;

private:
  /// The located steps, in order of location. Made when first needed.
  mutable std::vector<unsigned> ByLocation;
};

/// Whether \p A and \p B, which may be of different files, are one function.
bool isSameFunction(const llvm::DISubprogram *A, const llvm::DISubprogram *B);

/// Whether \p Inner is \p Outer or is nested in it.
bool isWithin(const llvm::DILocalScope *Inner, const llvm::DILocalScope *Outer);

} // namespace salvor

#endif // SALVOR_LIB_SOURCEMODEL_FUNCTIONMODEL_H
