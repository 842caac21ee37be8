//===- Webs.cpp - Phis that exist only to be seen -------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A variable that the program no longer reads is a web of phis through the rest
// of its scope. In a register it would crowd the program's own values, so the
// web gets one slot, and only what enters it is stored:
//
//   a:  t = x * 2                    a:  t = x * 2; slot = t
//   b:  p = phi(t, q)                b:  (p is the slot)
//   c:  q = phi(p, 7)                c:  slot = 7 on that edge; (q is the slot)
//
// As in a register allocator, two values share a slot unless one is live where
// the other is defined. What a tight loop assigns stays in a register.
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/Webs.h"
#include "CodeGen/Analysis/MachineLocations.h"
#include "Equivalence/TrackingRecords.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace salvor {

/// Joining two webs takes time in the product of their sizes.
constexpr size_t MaxMembers = 256;

namespace {

struct Member {
  Value *Self;
  /// Where the slot must have it.
  LiveRange Range;
};

/// A value that enters a web on an edge.
struct Entry {
  Value *Input;
  BasicBlock *From, *To;
  bool NeedsSplit = false;
};

struct Web {
  /// The phis, and after them the values that are stored where they are
  /// defined.
  SmallVector<Member, 2> Members;
  unsigned NumPhis = 0;
  SmallVector<Entry, 2> Entries = {};
  AllocaInst *Slot = nullptr;
};

class WebBuilder {
public:
  WebBuilder(Subject &In, Needs &Wanted) : In(In), Wanted(Wanted) {}

  bool run(Slots &Frame);

private:
  bool isAssignedOften(const PHINode &Phi) const;
  void findPhis();
  LiveRange gapsOf(Value &V) const;
  void joinWebs();
  void addEntries(Web &W, Value &Input, ArrayRef<Entry> Edges);
  bool placeStores(Web &W);
  void store(Web &W);
  void replacePhis(Web &W);

  Subject &In;
  Needs &Wanted;
  std::vector<Web> All;
  MapVector<Value *, unsigned> WebOf;
};

} // namespace

LiveRange WebBuilder::gapsOf(Value &V) const {
  LiveRange Range(V);
  if (const auto *Gaps = Wanted.Gaps.find(&V); Gaps != Wanted.Gaps.end())
    for (Demand Gap : Gaps->second)
      Range.add(Gap);
  return Range;
}

bool WebBuilder::isAssignedOften(const PHINode &Phi) const {
  return In.isTight(*Phi.getParent()) &&
         any_of(Phi.incoming_values(), [&](const Use &Input) {
           return In.isTight(*Phi.getIncomingBlock(Input)) &&
                  (!isa<PHINode>(Input) || In.Lives.isUseful(*Input));
         });
}

void WebBuilder::findPhis() {
  SmallSetVector<Value *, 32> Revived(from_range, Wanted.Gaps.keys());
  for (unsigned Next = 0; Next < Revived.size(); ++Next) {
    auto *I = dyn_cast<Instruction>(Revived[Next]);
    if (!I || In.Lives.isUseful(*I))
      continue;
    Revived.insert_range(I->operand_values());
    if (isa<PHINode>(I) && canHold(*I->getType()) &&
        !isAssignedOften(cast<PHINode>(*I))) {
      WebOf[I] = All.size();
      All.push_back({{{I, gapsOf(*I)}}});
    }
  }
  for (Value *V : WebOf.keys())
    for (auto *Phi = cast<PHINode>(V);
         const Use &Input : Phi->incoming_values())
      if (auto *It = WebOf.find(Input); It != WebOf.end())
        All[It->second].Members[0].Range.add(
            {Phi->getIncomingBlock(Input)->getTerminator(), true});
}

/// Whether \p A is live where \p B is defined.
static bool isLiveAt(const Member &A, Value &B) {
  auto *I = dyn_cast<Instruction>(&B);
  auto *Own = dyn_cast<Instruction>(A.Self);
  if (!I)
    return !Own;
  if (isa<PHINode>(I))
    return A.Range.isLiveIn(*I->getParent()) ||
           (isa_and_present<PHINode>(Own) &&
            Own->getParent() == I->getParent());
  if (Own && Own->getParent() == I->getParent() && I->comesBefore(Own))
    return false;
  // The result of an invoke is stored in the next block.
  return A.Range.covers({I, true}) &&
         (A.Range.isLiveIn(*I->getParent()) ||
          &definingBlock(*A.Self) == I->getParent());
}

static bool interferes(const Member &New, const Web &W) {
  return W.Members.size() >= MaxMembers ||
         any_of(W.Members, [&](const Member &Old) {
           return isLiveAt(New, *Old.Self) || isLiveAt(Old, *New.Self);
         });
}

void WebBuilder::joinWebs() {
  DenseSet<std::pair<unsigned, unsigned>> Apart;
  for (auto &[Phi, Index] : WebOf) {
    for (Value *Input : cast<PHINode>(Phi)->incoming_values()) {
      unsigned Other = WebOf.contains(Input) ? WebOf.lookup(Input) : Index;
      if (Other == Index || Apart.contains(std::minmax(Index, Other)))
        continue;
      auto [Small, Large] =
          std::minmax({Index, Other}, [&](unsigned A, unsigned B) {
            return All[A].Members.size() < All[B].Members.size();
          });
      if (any_of(All[Small].Members,
                 [&](const Member &M) { return interferes(M, All[Large]); })) {
        Apart.insert(std::minmax(Index, Other));
        continue;
      }
      for (Member &M : std::exchange(All[Small].Members, {})) {
        WebOf[M.Self] = Large;
        All[Large].Members.push_back(std::move(M));
      }
    }
  }
  for (Web &W : All)
    W.NumPhis = W.Members.size();
}

/// A store behind the definition spares a register, if it runs no more often.
void WebBuilder::addEntries(Web &W, Value &Input, ArrayRef<Entry> Edges) {
  if (isa<Instruction, Argument>(Input) && !WebOf.contains(&Input) &&
      !isa<AllocaInst>(Input)) {
    auto &Definition = const_cast<BasicBlock &>(definingBlock(Input));
    Member New{&Input, gapsOf(Input)};
    double OnEdges = 0;
    for (const Entry &E : Edges) {
      New.Range.add({E.From->getTerminator(), true});
      OnEdges += In.frequencyOf(*E.From);
    }
    if (In.frequencyOf(Definition) <= 2 * OnEdges && !In.isTight(Definition) &&
        firstWith(Input, Definition) && !interferes(New, W))
      return W.Members.push_back(std::move(New));
  }
  append_range(W.Entries, Edges);
}

/// Returns false if a store has no place.
bool WebBuilder::placeStores(Web &W) {
  MapVector<Value *, SmallVector<Entry, 1>> Inputs;
  for (const Member &M : W.Members) {
    auto *Phi = cast<PHINode>(M.Self);
    SmallPtrSet<BasicBlock *, 8> Seen;
    for (auto [From, Input] : zip(Phi->blocks(), Phi->incoming_values()))
      if (!isa<UndefValue>(Input) && Seen.insert(From).second &&
          !(WebOf.contains(Input) && &All[WebOf.lookup(Input)] == &W))
        Inputs[Input].push_back({Input, From, Phi->getParent()});
  }
  for (auto &[Input, Edges] : Inputs)
    addEntries(W, *Input, Edges);

  SmallDenseMap<BasicBlock *, Value *, 8> AtEnd;
  return all_of(W.Entries, [&](Entry &E) {
    Instruction *Last = E.From->getTerminator();
    E.NeedsSplit = E.Input == Last ||
                   (In.isTight(*E.From) && !In.isTight(*E.To)) ||
                   any_of(W.Members,
                          [&](const Member &M) {
                            return M.Range.covers({Last, true}) &&
                                   (M.Range.isLiveIn(*E.From) ||
                                    &definingBlock(*M.Self) == E.From);
                          }) ||
                   AtEnd.try_emplace(E.From, E.Input).first->second != E.Input;
    return !E.NeedsSplit ||
           (isa<BranchInst, SwitchInst, InvokeInst>(Last) && !E.To->isEHPad());
  });
}

void WebBuilder::store(Web &W) {
  for (const Member &M : drop_begin(W.Members, W.NumPhis))
    addStore(
        *M.Self, *W.Slot,
        *firstWith(*M.Self, const_cast<BasicBlock &>(definingBlock(*M.Self))));
  for (const Entry &E : W.Entries)
    addStore(*E.Input, *W.Slot, *E.From->getTerminator());
}

/// A load stands for each phi. Mostly nothing uses it, and it is not emitted.
void WebBuilder::replacePhis(Web &W) {
  for (const Member &M : ArrayRef(W.Members).take_front(W.NumPhis)) {
    auto *Phi = cast<PHINode>(M.Self);
    auto *Load =
        new LoadInst(Phi->getType(), W.Slot, "", false, W.Slot->getAlign(),
                     Phi->getParent()->getFirstInsertionPt());
    Phi->replaceAllUsesWith(Load);
    Load->setMetadata(KeptMark, MDNode::get(Phi->getContext(),
                                            addWaymark(*Phi->getParent())));
  }
}

bool WebBuilder::run(Slots &Frame) {
  findPhis();
  joinWebs();
  for (Web &W : All) {
    if (W.Members.empty() || !placeStores(W))
      continue;
    BitVector Blocks;
    for (const Member &M : W.Members)
      Blocks |= M.Range.blocks();
    for (const Entry &E : W.Entries)
      Blocks.set(E.From->getNumber());
    W.Slot = Frame.take(*W.Members[0].Self->getType(), Blocks);
  }
  erase_if(All, [](const Web &W) { return !W.Slot; });

  DenseMap<std::pair<BasicBlock *, BasicBlock *>, BasicBlock *> Splits;
  DenseSet<Value *> Stored;
  for (Web &W : All) {
    for (Entry &E : W.Entries) {
      if (!E.NeedsSplit || E.From->getUniqueSuccessor())
        continue;
      BasicBlock *&Between = Splits[{E.From, E.To}];
      if (!Between)
        Between = SplitBlockPredecessors(E.To, E.From, "");
      E.From = Between;
    }
    store(W);
    for (const Member &M : W.Members)
      Stored.insert(M.Self);
  }
  Wanted.Gaps.remove_if(
      [&](const auto &Gap) { return Stored.contains(Gap.first); });
  for (Web &W : All)
    replacePhis(W);
  return !All.empty();
}

bool storeWebs(Subject &In, Needs &Wanted, Slots &Frame) {
  return WebBuilder(In, Wanted).run(Frame);
}

} // namespace salvor
