//===- Trials.cpp - Compares runs before and after a pass -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Trials.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;

namespace salvor::check {
namespace {

/// The most events of one run.
constexpr unsigned MaxStops = 32;

/// The most searches for reaching records after one pass.
constexpr unsigned MaxSearches = 64;

/// The record of a variable that reaches an instruction on some path.
struct Reaching {
  const Record *Found = nullptr;
  /// Whether it is the same on all paths. Only then does the back end keep it.
  bool IsShown = false;
};

class Judge {
public:
  Judge(Court &Rules, Trials &Own, const Change &C)
      : Rules(Rules), Own(Own), C(C), Code(C.After),
        Machine(Rules.Shared, Code),
        Screen(Rules.Shared, Code, Code.Records, Machine, Rules.Target),
        LinesOf(Code.numBlocks()) {}

  void chooseInputs();
  /// Returns whether the run had the same events.
  bool repeat(Trial &T, bool IsJudged);

  /// Whether some run could not be compared to its end.
  bool IsInDoubt = false;

private:
  void adopt(Trial &T);
  void learnValues(Trial &T);
  ArrayRef<std::pair<uint64_t, const Inst *>> linesOf(unsigned Block);
  uint64_t differences(const Sighting &Truth, const Sighting &Now) const;
  bool compareStops(Trial &T, size_t NumStops, bool IsJudged);
  void judge(Trial &T, unsigned Time, unsigned Index, Sighting Seen);
  const Sighting *lookAgain(Trial &T, unsigned Time, unsigned Key);
  Reaching findReaching(const RecordTable &Records, unsigned Position,
                        unsigned Number, uint64_t Bit);
  void compareAssignments(Trial &T, size_t NumStops);
  void compareLines(Trial &T);
  void report(const Finding &F, const Record &R);

  Court &Rules;
  Trials &Own;
  const Change &C;
  Snapshot &Code;
  Interpreter Machine;
  View Screen;
  Trace Now, Again;
  std::optional<RecordTable> Lowered;
  std::optional<View> LoweredScreen;
  std::vector<SmallVector<std::pair<uint64_t, const Inst *>, 0>> LinesOf;
  /// The variables that this pass has made wrong, and those that it may have.
  DenseSet<unsigned> Reported;
  DenseMap<unsigned, unsigned> Suspected;
  DenseMap<std::tuple<unsigned, unsigned, uint64_t>, Reaching> Searches;
};

} // namespace

static uint64_t lineOf(const DILocation &At) {
  return mix(bit_cast<uintptr_t>(At.getFile()), At.getLine());
}

/// The lines that a block runs, each with an instruction of its own that a
/// debugger can stop at, or else with null.
ArrayRef<std::pair<uint64_t, const Inst *>> Judge::linesOf(unsigned Block) {
  auto &Lines = LinesOf[Block];
  if (!Lines.empty())
    return Lines;
  const DILocation *Last = nullptr, *LastFrame = nullptr;
  for (const Inst &I : Code.block(Block)) {
    if (!I.At || I.At == Last)
      continue;
    bool IsStop = I.line() && I.isCode() && !I.isJump();
    Last = IsStop ? I.At : nullptr;
    Lines.emplace_back(lineOf(*I.At), IsStop ? &I : nullptr);
    if (std::exchange(LastFrame, I.At->getInlinedAt()) != I.At->getInlinedAt())
      for (const DILocation *At = LastFrame; At; At = At->getInlinedAt())
        Lines.emplace_back(lineOf(*At), nullptr);
  }
  return Lines;
}

/// Notes the values of the scalars that this run is the first to show.
void Judge::learnValues(Trial &T) {
  SmallDenseSet<unsigned, 16> New;
  for (const Assignment &A : Now.Assignments) {
    auto [It, IsNew] = T.IsComplete.try_emplace(A.Variable, true);
    if (IsNew) {
      New.insert(A.Variable);
      It->second = !Rules.Spoiled.contains(Code.Records.All[A.Record].Variable);
    } else if (New.empty() || !New.contains(A.Variable)) {
      continue;
    }
    It->second &= A.Shown.isDefined() && !Rules.Shared.mayMove(A.Shown.Bits);
    T.Values.insert(mix(A.Variable, A.Shown.Bits));
  }
}

/// Makes the last run the truth of \p T.
void Judge::adopt(Trial &T) {
  T.Truth = Now;
  T.Truth.Assignments = {};
  // In a loop, such a record goes on to show the last iteration's value.
  for (const Assignment &A : Now.Assignments)
    if (A.Shown.Unknown & A.Shown.Poison)
      Rules.Spoiled.insert(Code.Records.All[A.Record].Variable);
  if (!Rules.Spoiled.empty())
    for (Sighting &S : T.Truth.Sightings)
      if (Rules.Spoiled.contains(Code.Records.All[S.Record].Variable))
        S.Trusted = 0;
  T.Hidden.clear();
  T.Lines.clear();
  T.Values.clear();
  T.IsComplete.clear();
  learnValues(T);
  if (Now.HasReturned)
    for (unsigned Block : Machine.path())
      T.Lines.insert_range(make_first_range(linesOf(Block)));
}

/// Keeps inputs that reach new edges, and in small functions a few more.
void Judge::chooseInputs() {
  uint64_t Size = Code.Insts.size();
  uint64_t Spare = 300 * Rules.Effort,
           Budget = Spare + (5 * Size * Rules.Effort);
  uint64_t Kept = 0, Tried = 0;
  // The entry block may have any number of allocas.
  unsigned MaxSteps =
      std::min<uint64_t>(300 + (2 * Size), 2000) + Code.block(0).size();
  DenseSet<uint64_t> Covered;
  Own = {};
  for (unsigned Seed = 0, Idle = 0; Kept < Budget && Tried < 3 * Budget &&
                                    Idle < (8 + (Size / 64)) * Rules.Effort;
       ++Seed) {
    Trial T{Input(Seed, Rules.Shared.Space)};
    Screen.run(T.In, MaxSteps, MaxStops, Now);
    uint64_t Cost = 10 + Now.Steps + (Now.Sightings.size() / 2);
    Tried += Cost;
    size_t NumCovered = Covered.size();
    if (!Now.Stops.empty())
      Covered.insert_range(Machine.edges());
    bool IsNovel = Covered.size() > NumCovered;
    Idle = IsNovel ? 0 : Idle + 1;
    if (Now.Stops.empty() || (!IsNovel && Kept >= Spare))
      continue;
    Kept += Cost;
    adopt(Own.All.emplace_back(std::move(T)));
  }
}

uint64_t Judge::differences(const Sighting &Truth, const Sighting &Seen) const {
  Cell Shown = Seen.Shown;
  uint64_t Differing = (((Shown.Bits ^ Truth.Shown.Bits) & ~Shown.Unknown) |
                        (Shown.Unknown & Shown.Poison)) &
                       Truth.Trusted;
  // A pass may move data to another object, and pointers with it.
  const AddressSpace &Space = Rules.Shared.Space;
  for (unsigned At = 0; Differing && At < 64; At += Space.pointerWidth()) {
    uint64_t Old = Truth.Shown.slice(At, Space.pointerWidth()).Bits;
    uint64_t New = Shown.slice(At, Space.pointerWidth()).Bits;
    if (Rules.Shared.mayMove(Old) && Space.objectAt(Old) != Space.objectAt(New))
      Differing &= ~(lowBits(Space.pointerWidth()) << At);
  }
  return Differing;
}

static bool covers(const Record &R, unsigned Number, uint64_t Bit) {
  return R.Number == Number && R.fragment().startInBits() <= Bit &&
         Bit < R.fragment().endInBits();
}

Reaching Judge::findReaching(const RecordTable &Records, unsigned Position,
                             unsigned Number, uint64_t Bit) {
  for (const Record &R : Records.All)
    if (R.IsDeclare && covers(R, Number, Bit))
      return {&R, true};
  Reaching Result{nullptr, true};
  // A record of other bits ends one that it overlaps.
  SmallVector<DIExpression::FragmentInfo, 4> Passed;
  BitVector Seen(Code.numBlocks());
  for (SmallVector<unsigned, 16> Ends{Position}; !Ends.empty();) {
    const Inst &End = Code.Insts[Ends.pop_back_val()];
    auto InBlock =
        reverse(ArrayRef(Records.All)
                    .take_front(Records.Starts[Code.indexOf(End) + 1])
                    .drop_front(Records.Starts[Code.Starts[End.BlockIndex]]));
    auto Last = find_if(InBlock, [&](const Record &R) {
      if (R.Number == Number && !covers(R, Number, Bit))
        Passed.push_back(R.fragment());
      return covers(R, Number, Bit);
    });
    if (Last != InBlock.end()) {
      Result.Found = Result.Found ? Result.Found : &*Last;
      Result.IsShown &= !Last->IsKilled &&
                        Last->Expression == Result.Found->Expression &&
                        Last->Operands == Result.Found->Operands;
      continue;
    }
    Result.IsShown &= End.BlockIndex != 0;
    for (BasicBlock *From : predecessors(End.Code->getParent()))
      if (const Inst *Jump = Rules.Shared.Nodes.node(*From).After;
          Jump && !Seen[Jump->BlockIndex]) {
        Seen.set(Jump->BlockIndex);
        Ends.push_back(Code.indexOf(*Jump));
      }
  }
  Result.IsShown &=
      Result.Found && none_of(Passed, [&](auto Part) {
        return DIExpression::fragmentsOverlap(Part, Result.Found->fragment());
      });
  return Result;
}

/// Repeats a run with the records that the back end's analysis gives.
const Sighting *Judge::lookAgain(Trial &T, unsigned Time, unsigned Key) {
  if (!Lowered) {
    Lowered = Rules.Shared.Nodes.lowerAssignments(Code);
    LoweredScreen.emplace(Rules.Shared, Code, *Lowered, Machine, Rules.Target);
  }
  if (Again.Stops.empty())
    LoweredScreen->run(T.In, Now.Steps, Now.Stops.size(), Again);
  if (Time >= Again.Stops.size())
    return nullptr;
  for (unsigned Index : seq(Again.begin(Time), Again.Stops[Time].End))
    if (Again.Sightings[Index].key() == Key)
      return &Again.Sightings[Index];
  return nullptr;
}

void Judge::report(const Finding &F, const Record &R) {
  Reported.insert(R.Number);
  Rules.Spoiled.insert(R.Variable);
  C.Results.add(F);
}

/// Decides what \p Seen means, which differs from the sighting \p Index of the
/// truth at the stop \p Time.
void Judge::judge(Trial &T, unsigned Time, unsigned Index, Sighting Seen) {
  Sighting &Truth = T.Truth.Sightings[Index];
  uint64_t Trusted = Truth.Trusted;
  bool IsLowered = Screen.hasHome(Seen.Variable);
  const Sighting *Real = Reported.contains(Seen.Variable) ? nullptr
                         : IsLowered ? lookAgain(T, Time, Seen.key())
                                     : &Seen;
  uint64_t Differing = Real ? differences(Truth, *Real) : 0;
  // Whatever happens now, this pass is the only one to blame.
  Truth.Trusted = 0;
  if (!Differing)
    return;
  uint64_t Bit = Seen.Word < Sighting::FirstPointeeWord
                     ? (64 * Seen.Word) + countr_zero(Differing)
                     : 0;
  unsigned Position = Now.Stops[Time].Position;
  auto [It, IsNew] = Searches.try_emplace({Position, +Seen.Variable, Bit});
  if (IsNew && Searches.size() <= MaxSearches)
    It->second = findReaching(IsLowered ? *Lowered : Code.Records, Position,
                              Seen.Variable, Bit);
  auto [Source, IsShown] = It->second;
  IsInDoubt |= !Source;
  if (!Source)
    return;

  auto Describe = [&] {
    return describe(C,
                    {*Source, Code.Insts[Position], Seen.Word, Real->Shown,
                     Truth.Shown.Bits, Differing},
                    T.In, Time);
  };
  if (IsShown) {
    Finding F = Describe();
    if (auto Earlier = T.Hidden.find(Index); Earlier != T.Hidden.end()) {
      const Finding &Cause = Own.Suspects[Earlier->second];
      F.Message += "; it comes to light after " + F.Pass;
      std::tie(F.Pass, F.Step, F.Before, F.After) =
          std::tie(Cause.Pass, Cause.Step, Cause.Before, Cause.After);
    }
    return report(F, *Source);
  }
  // The paths disagree, so the variable is unavailable until they are parted.
  Truth.Trusted = Trusted;
  if (T.Hidden.contains(Index))
    return;
  auto [Suspect, IsFirst] =
      Suspected.try_emplace(Seen.Variable, Own.Suspects.size());
  if (IsFirst)
    Own.Suspects.push_back(Describe());
  Rules.Spoiled.insert(Source->Variable);
  T.Hidden[Index] = Suspect->second;
}

/// Returns whether all variables that are not known to be wrong agree.
bool Judge::compareStops(Trial &T, size_t NumStops, bool IsJudged) {
  Again.Stops.clear();
  for (unsigned Time : seq<unsigned>(NumStops)) {
    unsigned Index = T.Truth.begin(Time), End = T.Truth.Stops[Time].End;
    for (unsigned Other : seq(Now.begin(Time), Now.Stops[Time].End)) {
      const Sighting &Seen = Now.Sightings[Other];
      while (Index < End && T.Truth.Sightings[Index].key() < Seen.key())
        ++Index;
      if (Index == End || T.Truth.Sightings[Index].key() != Seen.key())
        continue;
      if (!differences(T.Truth.Sightings[Index], Seen))
        T.Hidden.erase(Index);
      else if (IsJudged)
        judge(T, Time, Index, Seen);
      else if (!T.Hidden.contains(Index))
        return false;
    }
  }
  return true;
}

/// Between events, a scalar must at least have one of its values in the source.
void Judge::compareAssignments(Trial &T, size_t NumStops) {
  for (const Assignment &A : Now.Assignments) {
    bool IsGarbage = A.Shown.Unknown & A.Shown.Poison;
    if (A.Time >= NumStops || (!IsGarbage && !A.Shown.isDefined()) ||
        (!IsGarbage && T.Values.contains(mix(A.Variable, A.Shown.Bits))) ||
        !T.IsComplete.lookup(A.Variable))
      continue;
    const Record &R = Code.Records.All[A.Record];
    if (IsGarbage && (!Now.HasReturned || !Screen.isAhead(R)))
      continue;
    // The first instruction that a debugger can stop at.
    const Inst *Next = &Code.Insts[R.Position];
    while (!Next->Code->isTerminator() && !(Next->isCode() && Next->line()))
      ++Next;
    ArrayRef<Record> Later =
        ArrayRef(Code.Records.All)
            .take_front(Code.Records.Starts[Code.indexOf(*Next) + 1])
            .drop_front(A.Record + 1);
    if (!Next->line() || Next->isJump() || !isInScope(R, Next->At) ||
        any_of(Later, [&](const Record &L) { return L.Number == R.Number; }))
      continue;
    T.IsComplete[A.Variable] = false;
    if (!Reported.contains(R.Number) && !Rules.Spoiled.contains(R.Variable))
      report(describe(C, {R, *Next, 0, A.Shown, std::nullopt, 1}, T.In, A.Time),
             R);
  }
}

void Judge::compareLines(Trial &T) {
  for (unsigned Block : Machine.path())
    for (auto [Line, I] : linesOf(Block)) {
      if (!I || !T.Lines.insert(Line).second)
        continue;
      Finding F = C.finding(WrongLocation, "path", I->At);
      F.Message = (Twine("this '") + I->Code->getOpcodeName() + "' has line " +
                   Twine(I->line()) + " on a path that does not run that line")
                      .str();
      F.Remedy = "drop or merge the line, as salvor::setMovedLocation and "
                 "salvor::setMergedLocation do";
      F.Inputs = T.In.describe(Now.Stops.size());
      const Inst *Old = I->Self->Before;
      for (const Inst &Other : C.Before.Insts)
        if (!Old && Other.Opcode == I->Opcode && Other.line() == I->line() &&
            Other.At->getColumn() == I->At->getColumn())
          Old = &Other;
      F.Before = {Old ? show(*Old) : "(no such instruction)"};
      F.After = {show(*I)};
      C.Results.add(F);
    }
}

bool Judge::repeat(Trial &T, bool IsJudged) {
  const Trace &Truth = T.Truth;
  Screen.run(T.In, (2 * Truth.Steps) + 50, Truth.Stops.size(), Now);
  size_t NumStops = std::min(Truth.Stops.size(), Now.Stops.size());
  bool IsSame = all_of(seq(NumStops), [&](size_t Time) {
    return Truth.Stops[Time].Signature == Now.Stops[Time].Signature;
  });
  bool IsWhole = IsSame && Now.Stops.size() >= Truth.Stops.size();
  IsInDoubt |= IsJudged && !IsWhole;
  if (!IsSame || (!IsJudged && !IsWhole) ||
      (Rules.Wanted[WrongValue] && !compareStops(T, NumStops, IsJudged))) {
    adopt(T);
    return false;
  }
  if (!IsJudged) {
    // Only the values at events have been seen to agree.
    T.Values.clear();
    T.IsComplete.clear();
  } else if (Rules.Wanted[WrongValue]) {
    compareAssignments(T, NumStops);
  }
  if (IsWhole)
    learnValues(T);
  if (!Truth.HasReturned || !Now.HasReturned)
    return true;
  if (IsJudged && Rules.Wanted[WrongLocation])
    compareLines(T);
  else if (Rules.Wanted[WrongLocation])
    for (unsigned Block : Machine.path())
      T.Lines.insert_range(make_first_range(linesOf(Block)));
  return true;
}

void runTrials(Court &Rules, Trials &Own, const Change &C, bool IsJudged) {
  if (IsJudged && Own.All.empty())
    return C.Results.undecided(WrongValue);
  Judge J(Rules, Own, C);
  bool AreValid = !Own.All.empty();
  for (Trial &T : Own.All)
    if (!J.repeat(T, IsJudged) && !IsJudged) {
      AreValid = false;
      break;
    }
  if (!AreValid)
    J.chooseInputs();
  if (J.IsInDoubt)
    C.Results.undecided(WrongValue);
}

} // namespace salvor::check
