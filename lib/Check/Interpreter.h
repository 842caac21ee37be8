//===- Interpreter.h - Runs one function on one input -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A call is not followed. It is an *event*: it returns what the input says, and
// may fill the stack objects that it is given. A correct pass leaves the events
// of a run as they are, so they are the points at which two versions of a
// function can be compared. Returns and volatile accesses are events too.
//
// A run ends early at undefined behaviour, and where it depends on something
// that is not known. Interpreter.cpp has control flow and calls, Operations.cpp
// values, and Storage.cpp memory.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_INTERPRETER_H
#define SALVOR_LIB_CHECK_INTERPRETER_H

#include "Check/Input.h"
#include "Check/Snapshot.h"
#include "salvor/Term/Term.h"
#include "llvm/ADT/MapVector.h"

namespace llvm {
class MemIntrinsic;
} // namespace llvm

namespace salvor::check {

/// What the runs of all of a module's functions share.
struct World {
  World(Tracker &Nodes, const llvm::DataLayout &Layout)
      : Nodes(Nodes), Layout(Layout), Space(Layout.getPointerSizeInBits()) {}

  /// The global or the block at \p Address, if any.
  const Node *globalAt(uint64_t Address) const {
    uint64_t Index = Space.objectAt(Address) - AddressSpace::FirstGlobal;
    return Index < Globals.size() ? Globals.begin()[Index].first : nullptr;
  }
  /// Whether a pass may put another object in place of the one at \p Address.
  bool mayMove(uint64_t Address) const {
    const Node *Global = globalAt(Address);
    return Global ? Global->Is == Node::Block : Space.isOnStack(Address);
  }

  Tracker &Nodes;
  const llvm::DataLayout &Layout;
  AddressSpace Space;
  TermContext Terms;
  /// The globals and the blocks that have an address, in order of address.
  llvm::MapVector<const Node *, unsigned> Globals;
  unsigned LastStamp = 0;
};

/// An event that is about to happen.
struct Event {
  /// A hash of the callee and the arguments, or of the result.
  uint64_t Signature;
  /// Whether it keeps its place among the assignments of variables.
  bool IsOrdered;
  /// Whether the run may end here, so that no pass can look past it.
  bool IsBarrier;
};

/// Runs the function of a snapshot that is up to date.
class Interpreter {
public:
  enum Status : uint8_t { Running, Returned, Stopped };
  using Listener = llvm::function_ref<void(const Inst &, Event)>;

  Interpreter(World &W, Snapshot &Code);

  /// Begins a run. \p Names are those of the arguments.
  void start(Input &In, llvm::ArrayRef<llvm::StringRef> Names);
  /// The instruction that runs next. It is never a phi.
  const Inst &current() const { return *Next; }
  /// Runs it, and tells \p OnEvent first if it is an event.
  Status step(Listener OnEvent);

  /// The cells of \p N, of which there is at least one. This sets Node::Width.
  Cell *value(Node &N) { return N.Stamp == Stamp ? N.Cells : allocate(N); }
  /// Up to 8 bytes of memory, without choosing any input.
  Cell peek(uint64_t Address, unsigned Size);

  /// The indices of the blocks that this run has entered.
  llvm::ArrayRef<unsigned> path() const { return Path; }
  bool hasEntered(unsigned Block) const { return Entered[Block] == Run; }
  bool hasLooped() const { return Edges.size() >= Path.size(); }
  /// A hash of each edge that this run has taken.
  llvm::ArrayRef<uint64_t> edges() const { return Edges; }

private:
  /// A stack object. Only its first bytes are stored.
  struct Slot {
    const llvm::AllocaInst *Code;
    uint64_t Size;
    llvm::SmallVector<Cell, 1> Cells = {};
    /// The cells count only in the run that has this number.
    unsigned Run = 0;
  };
  /// A word that the run has written outside the stack.
  struct Written {
    Cell Value;
    uint64_t Mask = 0;
  };
  /// What the indices of a getelementptr add.
  struct Strides {
    int64_t Offset = 0;
    llvm::SmallVector<std::pair<Node *, int64_t>, 1> Indices;
    bool IsKnown = false;
  };
  using LeafVisitor = llvm::function_ref<void(llvm::Type &, unsigned Offset)>;

  Status enter(const Node &Block);
  Status branch(const Inst &I, Listener OnEvent);
  Status call(const Inst &I, Listener OnEvent);
  std::optional<Status> callKnown(const Inst &I);
  std::optional<uint64_t> signature(const Inst &I, unsigned NumOperands);
  void setResult(Node &Result, const llvm::CallBase &Call,
                 llvm::StringRef Callee);

  Cell *allocate(Node &N);
  unsigned widthOf(llvm::Type &Ty) const;
  void forEachLeaf(llvm::Type &Ty, unsigned Offset, LeafVisitor Visit) const;
  uint64_t addressOf(const Node &Global);
  Cell readConstant(llvm::Constant &C, uint64_t Offset, unsigned Size);
  void setUnknown(Node &N);
  void copy(Node &To, const Cell *From);
  bool compute(const Inst &I);
  void computeLifted(Node &N, Term Lifted);
  void computeSlowly(const Inst &I);
  void computeMember(const Inst &I);
  Cell computeAddress(const Inst &I);
  Term lift(const llvm::Value &V);

  uint64_t addSlot(const Node &N, const llvm::AllocaInst &Alloca);
  Slot *slotAt(uint64_t Address);
  llvm::GlobalVariable *constantAt(uint64_t Address) const;
  bool canAccess(Cell Address, uint64_t Size, bool IsWrite,
                 llvm::Align Alignment = {});
  Cell peek(uint64_t Address, unsigned Size, uint64_t &Missing);
  Cell read(uint64_t Address, llvm::Type &Ty, const llvm::Value *Reader);
  void write(uint64_t Address, unsigned Size, Cell Value);
  bool load(const Inst &I);
  bool store(const Inst &I);
  bool transfer(const Inst &I, const llvm::MemIntrinsic &Call);
  bool measureString(const Inst &I);
  void overwrite(const Inst &I, unsigned Argument);

  World &W;
  Snapshot &Code;
  unsigned Stamp, Run = 0, NumEvents = 0;
  Input *In = nullptr;
  const Inst *Next = nullptr;
  std::vector<unsigned> Entered, Path;
  std::vector<uint64_t> Edges;
  llvm::BumpPtrAllocator Storage;
  llvm::DenseMap<const Inst *, Term> Lifted;
  llvm::DenseMap<const Inst *, Strides> Addresses;
  llvm::DenseMap<uint64_t, Slot> Slots;
  llvm::DenseMap<uint64_t, Written> Heap;
  /// The objects that an allocator has cleared.
  llvm::SmallDenseSet<uint64_t, 2> Zeroed;
};

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_INTERPRETER_H
