//===- Scopes.cpp - Flattened scopes --------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A line and column that were in some lexical blocks and inlined calls before a
// pass must be in the same ones after it. Inlining may add frames outside them,
// outlining may change the function, and a merge may leave the common ones.
//
//===----------------------------------------------------------------------===//

#include "Check/Change.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor::check {
namespace {

/// A location that was in use, perhaps as that of an inlined call.
struct Use {
  const DILocation *At;
  const Inst *By;
};

/// A macro can put any number of scopes at one position.
constexpr size_t MaxUses = 32;

class ScopeCheck {
public:
  explicit ScopeCheck(const Change &C) : C(C) {}
  void checkCall(const Inst &I);
  void checkLocation(const Inst &I);

private:
  void index();
  const Use *findFlattened(const Inst &I);
  void report(StringRef Cause, const Inst &I, const Inst *Old,
              const Twine &Message, StringRef Remedy);

  const Change &C;
  DenseMap<std::pair<unsigned, unsigned>, SmallVector<Use, 1>> Uses;
  DenseSet<const DILocation *> Known;
};

} // namespace

void ScopeCheck::index() {
  auto Add = [&](const DILocation *At, const Inst &By) {
    for (; At && Known.insert(At).second; At = At->getInlinedAt())
      Uses[{At->getLine(), At->getColumn()}].push_back({At, &By});
  };
  const Snapshot *Own = &C.Before;
  for (const Snapshot *S : Own->Insts.empty() ? C.Sources : ArrayRef(Own)) {
    for (const Inst &I : S->Insts)
      Add(I.At, I);
    for (auto [At, Branch] : S->LoopLocations)
      Add(At, S->Insts[Branch]);
  }
}

void ScopeCheck::report(StringRef Cause, const Inst &I, const Inst *Old,
                        const Twine &Message, StringRef Remedy) {
  const DILocation *At = Old && Old->At ? Old->At : I.At;
  // A call with no location is best found by its neighbours.
  for (const Inst &Near : C.After.block(I.BlockIndex))
    At = At ? At : Near.At;
  Finding F = C.finding(WrongScope, Cause, At);
  F.Message = Message.str();
  F.Remedy = Remedy;
  F.Before = {Old ? show(*Old) : "(no such instruction)"};
  F.After = {show(I)};
  C.Results.add(F);
}

static StringRef functionOf(const DILocation *At) {
  return At->getScope()->getSubprogram()->getName();
}

/// Whether \p Part is what remains of \p Whole when some scopes are left out.
static bool isPartOf(ArrayRef<uint64_t> Part, ArrayRef<uint64_t> Whole) {
  for (uint64_t Scope : Whole)
    if (!Part.empty() && Part.front() == Scope)
      Part.consume_front();
  return Part.empty();
}

/// The use of the position of \p I whose scopes it has lost, if any.
const Use *ScopeCheck::findFlattened(const Inst &I) {
  auto It = Uses.find({I.At->getLine(), I.At->getColumn()});
  if (It == Uses.end() || It->second.size() > MaxUses)
    return nullptr;
  ArrayRef<Use> Old = It->second;
  auto Shape = shapeOf(I.At->getScope(), I.At->getInlinedAt());
  bool IsOneScope = true, HasLeftFrame = !I.At->getInlinedAt();
  for (const Use &U : Old) {
    auto OldShape = shapeOf(U.At->getScope(), U.At->getInlinedAt());
    if (ArrayRef(Shape).take_front(OldShape.size()) == ArrayRef(OldShape))
      return nullptr;
    IsOneScope &= isPartOf(Shape, OldShape) &&
                  U.At->getInlinedAt() == Old[0].At->getInlinedAt() &&
                  U.At->getScope() == Old[0].At->getScope();
    HasLeftFrame &=
        U.At->getInlinedAt() && functionOf(U.At) != functionOf(I.At);
  }
  // It may be a new copy of a function that had been inlined elsewhere.
  bool MayBeCopy = !I.Self->Before && C.Pass.Sees != PassRun::OneFunction &&
                   (I.At->getInlinedAt() || Old[0].At->getInlinedAt());
  bool MayBeMerged = !I.At->getColumn() && Old[0].By != I.Self->Before;
  return HasLeftFrame || (IsOneScope && !MayBeCopy && !MayBeMerged) ? Old.data()
                                                                    : nullptr;
}

void ScopeCheck::checkLocation(const Inst &I) {
  if (Known.empty())
    index();
  if (Known.contains(I.At) && !C.Before.Insts.empty())
    return;
  DISubprogram *Own = C.After.Code->getSubprogram();
  if (Own && I.At->getInlinedAtScope()->getSubprogram() != Own)
    return report("foreign", I, I.Self->Before,
                  "the location's scopes end in another function, so LLVM "
                  "would discard the module's debug info",
                  "move the scopes, as salvor::moveScopes does");
  const Use *Old = I.line() ? findFlattened(I) : nullptr;
  if (!Old)
    return;
  const DILocation *Frame = Old->At->getInlinedAt();
  if (Frame &&
      (!I.At->getInlinedAt() || functionOf(Old->At) != functionOf(I.At)))
    report("inlined-frame", I, Old->By,
           "the inlined frame of '" + functionOf(Old->At) +
               "' is gone, and its line now counts as one of '" +
               functionOf(I.At) + "'",
           "keep the inlinedAt chain, as salvor::moveScopes does");
  else
    report("flattened", I, Old->By,
           "the line is no longer in its lexical blocks and inlined calls",
           "keep each scope, as salvor::moveScopes does");
}

void ScopeCheck::checkCall(const Inst &I) {
  const auto &Call = cast<CallBase>(*I.Code);
  const Function *Callee = Call.getCalledFunction();
  // A callee that is defined elsewhere can be inlined at link time.
  bool HasLines = !Callee || Callee->isDeclaration() || Callee->getSubprogram();
  if (isa<IntrinsicInst>(Call) || Call.isInlineAsm() || !HasLines ||
      C.Pass.IsInBackEnd || !C.After.Code->getSubprogram())
    return;
  // The inliner and cloning passes copy calls that never had a location.
  auto IsAlike = [&](const Inst &Old) {
    return !Old.At && Old.isCall() && Old.Operands.back() == I.Operands.back();
  };
  if (!I.Self->Before && any_of(C.Before.Insts, IsAlike))
    return;
  report("call", I, I.Self->Before,
         "the call of " + show(*I.Operands.back()) +
             " has no location, so inlining it would break the debug info",
         "give it at least line 0, as salvor::setNewLocation does");
}

void checkScopes(const Change &C) {
  ScopeCheck Check(C);
  const DILocation *Last = nullptr;
  for (const Inst &I : C.After.Insts) {
    const Inst *Old = I.Self->Before;
    if (Old && Old->At == I.At && (!I.At || !C.Before.Insts.empty()))
      continue;
    if (!I.At && I.isCall())
      Check.checkCall(I);
    else if (I.At && !I.isJump() && std::exchange(Last, I.At) != I.At)
      Check.checkLocation(I);
  }
}

} // namespace salvor::check
