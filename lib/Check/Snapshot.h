//===- Snapshot.h - A function as it was at one time ------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Cloning a function before each pass would cost more than the pass. A snapshot
// is a flat list instead, whose nodes stand for values and outlive them.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_SNAPSHOT_H
#define SALVOR_LIB_CHECK_SNAPSHOT_H

#include "salvor/Update/VariableValues.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"
#include <deque>

namespace salvor::check {

struct Cell;
struct Inst;
class Tracker;

/// One value, through all passes.
class Node final : public llvm::CallbackVH {
public:
  enum Sort : uint8_t { Data, Constant, Global, Argument, Block, Instruction };

  Node(Tracker &Owner, llvm::Value &V, unsigned Id);

  /// The value, or null once it is deleted.
  llvm::Value *get() const { return Is == Data ? Immortal : getValPtr(); }
  /// What has taken this value's place, or else the node itself.
  const Node *latest() const;

  Sort Is;
  unsigned Id;
  llvm::Type *Ty;
  llvm::StringRef Name;
  Node *Replacement = nullptr;
  /// The instruction, or the terminator of the block, before and after the pass
  /// that is being judged. Null where it is missing or cannot be reached.
  const Inst *Before = nullptr, *After = nullptr;
  /// Where the Interpreter that has this stamp keeps the value.
  unsigned Stamp = 0, Width = 0;
  Cell *Cells = nullptr;

private:
  void deleted() override;
  void allUsesReplacedWith(llvm::Value *New) override;

  Tracker &Owner;
  llvm::Value *Immortal;
};

/// An instruction in a snapshot.
struct Inst {
  Node *Self, *Block;
  /// Valid only until the next pass runs.
  llvm::Instruction *Code;
  const llvm::DILocation *At;
  /// For a phi, the values and then their blocks.
  llvm::ArrayRef<Node *> Operands;
  unsigned BlockIndex;
  uint8_t Opcode, Predicate;

  unsigned line() const { return At ? At->getLine() : 0; }
  bool isCall() const {
    return Opcode == llvm::Instruction::Call ||
           Opcode == llvm::Instruction::Invoke;
  }
  bool isJump() const {
    return Opcode == llvm::Instruction::Br && Operands.size() == 1;
  }
  /// Whether it becomes machine code, on which a debugger can stop. This looks
  /// at Code.
  bool isCode() const;
};

/// A debug record in a snapshot.
struct Record {
  /// Valid only until the next pass runs. Null if the back end made the record.
  llvm::DbgVariableRecord *Code;
  const llvm::DILocalVariable *Variable;
  const llvm::DILocation *At;
  const llvm::DIExpression *Expression;
  /// Empty if the record is killed.
  llvm::ArrayRef<Node *> Operands;
  /// The Tracker's number for the variable in its inline instance.
  unsigned Number;
  /// The index of the instruction that follows.
  unsigned Position;
  bool IsKilled, IsDeclare;
  /// Whether it is a dbg_assign that still has its address.
  bool HasHome = false;

  /// The bits of the variable that it is about.
  llvm::DIExpression::FragmentInfo fragment() const;
};

/// Records in the order of their positions.
struct RecordTable {
  /// Those that stand right before the instruction \p Position.
  llvm::ArrayRef<Record> at(unsigned Position) const {
    return llvm::ArrayRef(All).slice(Starts[Position],
                                     Starts[Position + 1] - Starts[Position]);
  }

  std::vector<Record> All;
  std::vector<unsigned> Starts{0};
};

/// The reachable part of a function.
struct Snapshot {
  /// The instructions of the block \p Index. Block 0 is the entry.
  llvm::ArrayRef<Inst> block(unsigned Index) const {
    return llvm::ArrayRef(Insts).slice(Starts[Index],
                                       Starts[Index + 1] - Starts[Index]);
  }
  unsigned numBlocks() const { return Starts.size() - 1; }
  unsigned indexOf(const Inst &I) const { return &I - Insts.data(); }

  /// Points each node's \p Side at this snapshot, or at nothing.
  void link(const Inst *Node::*Side, bool IsLinked = true) const;

  llvm::Function *Code = nullptr;
  llvm::SmallVector<Node *, 4> Arguments;
  std::vector<Inst> Insts;
  std::vector<unsigned> Starts{0};
  RecordTable Records;
  /// The locations in loop metadata, with the index of their branch.
  std::vector<std::pair<const llvm::DILocation *, unsigned>> LoopLocations;
  llvm::BumpPtrAllocator Storage;
};

/// Owns the nodes, and numbers the variables.
class Tracker {
public:
  /// With \p ByShape, variables are told apart by their names and positions, so
  /// that those of two modules can be the same.
  explicit Tracker(bool ByShape) : ByShape(ByShape) {}

  Node &node(llvm::Value &V);
  /// Makes \p N stand for \p V too, which is in another module.
  void alias(const llvm::Value &V, Node &N) { Nodes[&V] = &N; }

  unsigned number(VariableId Variable);
  unsigned numVariables() const { return Numbers.size(); }

  /// Takes a snapshot, and links it as Node::After.
  std::unique_ptr<Snapshot> take(llvm::Function &F);

  /// The records that the back end would make of those in \p S, which says when
  /// a variable is in its stack slot. \p S must be up to date.
  RecordTable lowerAssignments(Snapshot &S);

private:
  friend class Node;

  void add(Snapshot &S, llvm::Instruction &I, Node &Block);
  Record describe(Snapshot &S, const llvm::DILocalVariable *Variable,
                  const llvm::DILocation *At,
                  const llvm::DIExpression *Expression,
                  llvm::Metadata *Operands);

  bool ByShape;
  llvm::DenseMap<const llvm::Value *, Node *> Nodes;
  std::deque<Node> Storage;
  llvm::BumpPtrAllocator Text;
  llvm::DenseMap<VariableId, unsigned> Numbers;
  llvm::DenseMap<uint64_t, unsigned> NumbersByShape;
};

/// A number that changes whenever a snapshot of \p F would.
uint64_t fingerprint(const llvm::Function &F);

/// The lexical blocks and inlined calls around \p Scope, from the inside out,
/// each as a hash of its position. The function itself is left out.
llvm::SmallVector<uint64_t, 8> shapeOf(const llvm::DILocalScope *Scope,
                                       const llvm::DILocation *InlinedAt);

/// Visits each scope, with its inline instance, whose variables a debugger
/// shows at \p At in some frame. It is also told the line of that frame.
template <typename VisitorT>
void forEachScope(const llvm::DILocation *At, VisitorT Visit) {
  for (; At; At = At->getInlinedAt())
    for (const llvm::DILocalScope *Scope = At->getScope(); Scope;) {
      Visit(Scope, At->getInlinedAt(), At->getLine());
      const auto *Block = llvm::dyn_cast<llvm::DILexicalBlockBase>(Scope);
      Scope = Block ? Block->getScope() : nullptr;
    }
}

/// Whether the variable of \p R is in scope at \p At.
bool isInScope(const Record &R, const llvm::DILocation *At);

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_SNAPSHOT_H
