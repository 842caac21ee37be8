//===- LocationListBuilder.cpp - Describing the variables of a function ---===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A variable is cut into segments at the ends of all its fragments. Each
// segment is a cell that the records assign. The variable's scope is then
// walked from range to range, locating the value of each segment.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/LocationListBuilder.h"
#include "CodeGen/Locations/LocationPrinter.h"
#include "CodeGen/Locations/ReadOnlyRanges.h"
#include "CodeGen/Locations/Statement.h"
#include "Dwarf/Types.h"
#include "Equivalence/TrackingRecords.h"
#include "salvor/Dwarf/Records.h"
#include "salvor/Dwarf/Split.h"
#include "salvor/Term/Equality.h"
#include "salvor/Term/Evaluate.h"
#include "llvm/CodeGen/LexicalScopes.h"
#include <deque>

using namespace llvm;

namespace salvor {

/// A variable with more segments shows only where it is whole.
constexpr unsigned MaxSegments = 128;
/// What an expression may cost, which bounds the growth of a file: some bytes
/// anywhere, and more for each stop or call at which it stands. Beyond that a
/// function has one allowance.
constexpr unsigned MaxFreeBytes = 24, BytesPerStop = 8, Allowance = 1024;

/// A record of a larger term is not compared with the source.
constexpr unsigned MaxSizeToCompare = 64;
/// A select with a lost arm often shows nothing, so it may not cost much.
constexpr unsigned MaxBytesWithLuck = 32;

namespace {

struct Segment {
  unsigned Offset, Width;
  bool IsPadding;
  /// What the records say.
  SSAVariable Recorded;
  /// What the source says, which takes precedence.
  const Timeline *Meant;
};

class LocationListBuilder {
public:
  LocationListBuilder(MachineValueTable &Machine, LocationSolver &Finder,
                      ExpressionOptions Options, Remarks &Notes,
                      FunctionDescription &Result)
      : Machine(Machine), Function(Machine.code()), Terms(Machine.terms()),
        Finder(Finder), Options(Options), Notes(Notes), Result(Result),
        ReadOnly(Machine, Finder.getLiveness(), Result), Printer(Function),
        EntryEnd(findEntryEnd(Function)),
        ShowsAll(Function.function().getFunction().hasFnAttribute(KeptMark)) {
    countStops();
  }

  void describe(VariableKey Key, ArrayRef<Statement> Statements,
                ArrayRef<Timeline> Meant, ArrayRef<Interval> Extent,
                bool IsPointee);

  /// To be called once, after all variables have been described.
  void finish() {
    ReadOnly.apply(StopPositions);
    Printer.finish();
  }

private:
  static Position findEntryEnd(const Code &Function);
  bool removeEntryValues();
  void countStops();
  void cutIntoSegments(const DILocalVariable &Variable,
                       ArrayRef<Statement> Statements,
                       ArrayRef<Timeline> Meant);
  bool isWorthWriting(const Located &Answer, unsigned Width, Interval During);
  Position addSegment(const Segment &S, Position At);
  Position addPieces(Term Value, unsigned Width, Position At);
  void addPiece(Piece P);
  bool isTooWide(Term T) const;
  unsigned expressionOf(ArrayRef<Piece> All);

  MachineValueTable &Machine;
  const Code &Function;
  TermContext &Terms;
  LocationSolver &Finder;
  ExpressionOptions Options;
  Remarks &Notes;
  FunctionDescription &Result;
  ReadOnlyRanges ReadOnly;
  LocationPrinter Printer;
  /// The positions before this one may have the function's first address.
  Position EntryEnd;
  /// Whether the user would rather have a larger file than a missing value.
  bool ShowsAll;
  /// Why the last segment that was added has no value, or would have none.
  StringRef Reason;
  /// The least certain provenance among the current pieces.
  Provenance Origin = Provenance::Derived;
  DenseMap<std::pair<Term, Term>, bool> Agreements;
  std::deque<Segment> Segments;
  SmallVector<Piece, 4> Pieces, LastPieces;
  unsigned LastExpression = None;
  /// The expression of the range that can still grow.
  unsigned Open = None;
  /// How much of the allowance has been used.
  size_t Spent = 0;
  /// For each instruction, how many before it are stops or calls.
  std::vector<unsigned> StopsBefore;
  /// The positions before those stops and inside those calls.
  BitVector StopPositions;
  DenseMap<PointerIntPair<Term, 1, bool>, unsigned> ExpressionOf;
};

} // namespace

static unsigned sizeOf(const DILocalVariable &Variable) {
  uint64_t Size = Variable.getSizeInBits().value_or(0);
  return Size && isUInt<30>(Size) ? Size : UnknownVariableWidth;
}

void LocationListBuilder::cutIntoSegments(const DILocalVariable &Variable,
                                          ArrayRef<Statement> Statements,
                                          ArrayRef<Timeline> Meant) {
  unsigned Size = sizeOf(Variable);
  SmallVector<unsigned, 8> Cuts{0, Size};
  for (const Timeline &Line : Meant)
    Cuts.push_back(Line.Offset);
  // A wide integer is one value in the source, and has a record per register.
  bool IsWide = Meant.size() == 1 && Size == 2 * Options.StackWidth;
  for (const Statement &S : Statements)
    if (S.Width != Size && (Meant.empty() || IsWide))
      Cuts.append(
          {std::min(S.Offset, Size), std::min(S.Offset + S.Width, Size)});
  sort(Cuts);
  Cuts.erase(unique(Cuts), Cuts.end());
  if (Cuts.size() > MaxSegments + 1 && Meant.size() <= 1)
    Cuts = {0, Size};

  Segments.clear();
  for (auto [Begin, End] : zip(Cuts, drop_begin(Cuts))) {
    const Timeline *Line =
        Meant.empty() ? nullptr : &Meant[IsWide ? 0 : Segments.size()];
    SmallVector<Assignment, 2> Assignments;
    for (const Statement &S : Statements) {
      if (S.Offset >= End || S.Offset + S.Width <= Begin)
        continue;
      bool Covers = S.Offset <= Begin && End <= S.Offset + S.Width;
      Assignments.push_back(
          {S.At, Covers ? slice(Terms, S.Value, Begin - S.Offset, End - Begin)
                        : nullptr});
    }
    bool IsPadding =
        Cuts.size() > 2 && isPadding(Variable.getType(), Begin, End - Begin);
    Segments.push_back({Begin, End - Begin, IsPadding,
                        SSAVariable(Function, std::move(Assignments), Machine),
                        Line});
  }
}

/// Appends \p P, as part of the piece before it if it continues that.
void LocationListBuilder::addPiece(Piece P) {
  if (!Pieces.empty()) {
    Piece &Last = Pieces.back();
    unsigned Width = Last.Width + P.Width;
    if (!Last.Value && !P.Value) {
      Last = {Width, nullptr, Last.IsPadding && P.IsPadding};
      return;
    }
    if (isInPlace(Last.Value) && Last.Width % 8 == 0 &&
        P.Value == slice(Terms, Last.Value, Last.Width, P.Width)) {
      Last = {Width, slice(Terms, Last.Value, 0, Width)};
      return;
    }
  }
  Pieces.push_back(P);
}

/// Whether \p T has to be computed word by word. With a 64-bit stack, only
/// those of 128 bits are worth a search.
bool LocationListBuilder::isTooWide(Term T) const {
  auto IsWide = [&](Term Part) { return Part->width() > Options.StackWidth; };
  return Options.StackWidth == 64 ? IsWide(T) : anySubterm(T, IsWide);
}

/// Locates \p Value, and returns how long that lasts.
Position LocationListBuilder::addPieces(Term Value, unsigned Width,
                                        Position At) {
  auto [Whole, Until, Grade] = Finder.locate(Value, At);
  if (!Value || Width > 512 || !isTooWide(Value) ||
      (Whole && (Whole->is(Op::Constant) || coreOf(Whole)->isOpaque()))) {
    addPiece({Width, Whole});
    return Until;
  }
  for (const Piece &Part : splitIntoPieces(Terms, Value, Options.StackWidth)) {
    Located Own = Finder.locate(Part.Value, At);
    addPiece({Part.Width, Own.Value});
    Until = std::min(Until, Own.Until);
  }
  return Until;
}

void LocationListBuilder::countStops() {
  BitVector IsStop = Result.StockStops;
  IsStop.resize(Function.instructions().size(), true);
  for (const AddedStop &Stop : Result.Stops)
    IsStop.set(Stop.Instruction);
  StopsBefore.push_back(0);
  StopPositions.resize(Function.end());
  for (auto [Index, MI] : enumerate(Function.instructions())) {
    StopsBefore.push_back(StopsBefore.back() + (IsStop[Index] || MI->isCall()));
    // Tracing tools read the parameters at the first instruction.
    StopPositions[before(Index)] = IsStop[Index] || Index == 0;
    StopPositions[inside(Index)] = MI->isCall();
  }
}

Position LocationListBuilder::findEntryEnd(const Code &Function) {
  auto MayBeEmpty = [](const MachineInstr *MI) {
    return MI->isInlineAsm() || (MI->isPseudo() && !MI->isCall());
  };
  return before(Function.instructions().take_while(MayBeEmpty).size() + 1);
}

/// At a function's first address, gdb 18 takes the current content of a
/// register for its entry value. That is wrong at a loop header, and for the
/// pseudo-registers. Returns whether a piece has lost its value.
bool LocationListBuilder::removeEntryValues() {
  bool Changed = false;
  for (Piece &P : Pieces) {
    if (P.Value && mayUseEntryValue(P.Value)) {
      P.Value = nullptr;
      Reason = "a debugger cannot compute it at the first instruction";
      Changed = true;
    }
  }
  return Changed;
}

bool LocationListBuilder::isWorthWriting(const Located &Answer, unsigned Width,
                                         Interval During) {
  if (Width > Options.StackWidth || isTooWide(Answer.Value) ||
      Answer.Value->size() <= 4 || ShowsAll)
    return true;
  unsigned Expression = expressionOf(Piece{Width, Answer.Value});
  if (Expression == None)
    return false;
  size_t Bytes = Result.Expressions[Expression].Bytes.size();
  if (Answer.Grade == Certainty::NeedsLuck && Bytes > MaxBytesWithLuck)
    return false;
  unsigned NumStops =
      StopsBefore[(std::min(During.End, Function.end()) + 1) / 2] -
      StopsBefore[During.Begin / 2];
  return Bytes <= MaxFreeBytes + (BytesPerStop * NumStops) ||
         Expression == Open || Spent + Bytes <= Allowance;
}

/// Adds the best way to show \p S, and returns how long that lasts.
Position LocationListBuilder::addSegment(const Segment &S, Position At) {
  Position Until = Never;
  Timeline::Span Meant{At, {}, !S.Meant, "its record has no value"};
  if (S.Meant) {
    ArrayRef<Timeline::Span> Spans = S.Meant->Spans;
    const Timeline::Span *Next = partition_point(
        Spans, [&](const Timeline::Span &Span) { return Span.Begin <= At; });
    if (Next != Spans.end())
      Until = Next->Begin;
    if (Next != Spans.begin())
      Meant = Next[-1];
    for (Term *Way : {&Meant.Value.First, &Meant.Value.Second})
      if (S.Width != S.Meant->Width)
        *Way = slice(Terms, *Way, S.Offset - S.Meant->Offset, S.Width);
  }

  if (isImplicitPointer(Meant.Value.First)) {
    addPiece({S.Width, Meant.Value.First});
    return Until;
  }

  Term Best = nullptr;
  std::optional<Certainty> BestGrade;
  bool WasTooLong = false;
  auto Consider = [&](Term Way) {
    if (!Way || BestGrade == Certainty::Sure)
      return;
    Located Answer = Finder.locate(Way, At);
    Until = std::min(Until, Answer.Until);
    bool IsTooLong =
        Answer.Value && !isWorthWriting(Answer, S.Width, {At, Until});
    bool IsBetter =
        Answer.Value && !IsTooLong && (!BestGrade || Answer.Grade < *BestGrade);
    if (IsBetter)
      BestGrade = Answer.Grade;
    if (IsBetter || !Best)
      Best = Way;
    WasTooLong |= IsTooLong;
  };
  Consider(Meant.Value.First);
  Consider(Meant.Value.Second);
  if (BestGrade != Certainty::Sure && (Best || Meant.IsRecorded)) {
    SSAVariable::Lookup Found = S.Recorded.lookUp(Function.pointAt(At));
    Until = std::min(Until, before(Found.End));
    // The optimizer may compute the same value in another way.
    auto Agrees = [&] {
      if (Found.Value->size() > MaxSizeToCompare)
        return false;
      auto [It, IsNew] =
          Agreements.try_emplace({Found.Value, Meant.Value.First});
      return IsNew ? It->second = proveEqual(Found.Value, Meant.Value.First)
                   : It->second;
    };
    if (Found.Value && (Meant.IsRecorded || Agrees()))
      Consider(Found.Value);
  }

  if (BestGrade) {
    bool IsResolved = Best == Meant.Value.First || Best == Meant.Value.Second;
    Origin = std::max(Origin, IsResolved || !Meant.IsRecorded
                                  ? Meant.Value.Origin
                                  : Provenance::LLVMRecord);
  }
  if (Best && (BestGrade || !WasTooLong)) {
    Reason = BestGrade ? "DWARF cannot compute it"
             : Finder.isExhausted()
                 ? "the function is too large"
                 : "it has been overwritten, with all that it follows from";
    return std::min(Until, addPieces(Best, S.Width, At));
  }
  Reason = WasTooLong ? "its expression would be too long" : Meant.Reason;
  // gdb shows nothing of a long double unless its padding has a value.
  addPiece({S.Width,
            S.IsPadding && S.Width <= 64 ? Terms.constant(S.Width, 0) : nullptr,
            S.IsPadding});
  return Until;
}

/// An index into the function's expressions, or None.
unsigned LocationListBuilder::expressionOf(ArrayRef<Piece> All) {
  auto Lower = [&]() -> unsigned {
    std::optional<DwarfExpression> Lowered = lowerLocation(All, Options);
    if (!Lowered)
      return None;
    Result.Expressions.push_back(std::move(*Lowered));
    return Result.Expressions.size() - 1;
  };
  if (All.size() == 1) {
    auto [It, IsNew] =
        ExpressionOf.try_emplace({All[0].Value, Options.IsInlined});
    return IsNew ? It->second = Lower() : It->second;
  }
  if (All != ArrayRef(LastPieces)) {
    LastPieces.assign(All);
    LastExpression = Lower();
  }
  return LastExpression;
}

static SmallVector<Interval, 4> extentOf(LexicalScope &Scope,
                                         const Code &Function) {
  SmallVector<Interval, 4> Extent;
  if (!Scope.getParent())
    Extent.push_back({0, Function.end()});
  else
    for (auto [First, Last] : Scope.getRanges())
      Extent.push_back({before(Function.indexOf(*First)),
                        before(Function.indexOf(*Last) + 1)});
  return Extent;
}

void LocationListBuilder::describe(VariableKey Key,
                                   ArrayRef<Statement> Statements,
                                   ArrayRef<Timeline> Meant,
                                   ArrayRef<Interval> Extent, bool IsPointee) {
  Options.IsInlined = Key.second || IsPointee;
  LastPieces.clear();
  cutIntoSegments(*Key.first, Statements, Meant);
  VariableDescription Variable{Key.first, Key.second};
  Variable.IsThroughout = !IsPointee;
  Open = None;
  for (auto [At, End] : Extent) {
    // An implicit pointer leads to its target from outside that scope too.
    if (IsPointee)
      Open = None;
    while (At < End) {
      Position Until = End;
      Pieces.clear();
      Origin = Provenance::Derived;
      for (const Segment &S : Segments)
        Until = std::min(Until, addSegment(S, At));
      if (At < EntryEnd && removeEntryValues())
        Until = std::min(Until, EntryEnd);
      unsigned Expression = expressionOf(Pieces);
      if (Expression == None && !Key.first->getName().empty())
        Notes.add(*Key.first, {At, Until}, Reason);
      // A range may span the gaps in its scope, where nobody looks it up.
      if (Expression == None) {
        Variable.IsThroughout = false;
      } else if (Open != None &&
                 (Open == Expression ||
                  Result.Expressions[Open] == Result.Expressions[Expression])) {
        Variable.Ranges.back().End = Until;
      } else {
        Variable.Ranges.push_back({{At, Until}, Expression});
        if (size_t Bytes = Result.Expressions[Expression].Bytes.size();
            Bytes > MaxFreeBytes && Pieces.size() == 1)
          Spent += Bytes;
      }
      if (Expression != None) {
        ReadOnly.addUse(Variable, {At, Until}, Pieces, Options);
        Printer.addRange(*Key.first, {At, Until}, Pieces, Origin);
      }
      Open = Expression;
      At = Until;
    }
  }
  Variable.IsThroughout &= Variable.Ranges.size() == 1;
  if (!Variable.Ranges.empty() || IsPointee)
    Result.Variables.push_back(std::move(Variable));
}

static Statement makeStatement(Point At, const DILocalVariable &Variable,
                               const DIExpression &Expression) {
  if (auto Fragment = Expression.getFragmentInfo())
    return {At, static_cast<unsigned>(Fragment->OffsetInBits),
            static_cast<unsigned>(Fragment->SizeInBits), nullptr};
  return {At, 0, sizeOf(Variable), nullptr};
}

/// Whether no statement can have run before \p At.
static bool isInPrologue(const Code &Function, Point At) {
  return At.Block == 0 &&
         all_of(Function.instructions().take_front(At.Next),
                [](const MachineInstr *MI) {
                  return MI->getFlag(MachineInstr::FrameSetup) ||
                         (!MI->getDebugLoc() && !MI->isCall());
                });
}

void describeVariables(MachineValueTable &Machine, MachineValueMap &Values,
                       const SourceValues &Source, const TrackedModule *Sources,
                       LocationSolver &Finder, LexicalScopes &Scopes,
                       ExpressionOptions Options, Remarks &Notes,
                       FunctionDescription &Result) {
  TermContext &Terms = Machine.terms();
  const Code &Function = Machine.code();
  const Timelines &Meant = Source.Variables;
  auto ScopeOf = [&](VariableKey Key) {
    const DILocalScope *Scope =
        Key.first->getScope()->getNonLexicalBlockFileScope();
    return Key.second ? Scopes.findInlinedScope(Scope, Key.second)
                      : Scopes.findLexicalScope(Scope);
  };

  MapVector<VariableKey, SmallVector<Statement, 2>> Statements;
  for (const auto &Home : Function.function().getInStackSlotVariableDbgInfo()) {
    if (!Home.Var)
      continue;
    Statement S = makeStatement({0, 0}, *Home.Var, *Home.Expr);
    S.Value = readExpression(Terms, *Home.Expr,
                             Machine.places().addressOf(Home.getStackSlot()),
                             S.Width, /*IsIndirect=*/true, Options.StackWidth);
    Statements[{Home.Var, Home.Loc->getInlinedAt()}].push_back(S);
  }
  // As in LLVM, a variable that has a home ignores its records.
  unsigned NumAtHome = Statements.size();

  for (const MachineRecord &R : Values.records()) {
    VariableKey Key{R.MI->getDebugVariable(),
                    R.MI->getDebugLoc()->getInlinedAt()};
    if (!ScopeOf(Key) || isMarker(*Key.first))
      continue;
    auto [It, IsFirst] = Statements.try_emplace(Key);
    if (It - Statements.begin() < NumAtHome)
      continue;
    Statement S = makeStatement(Values.pointOf(R), *Key.first,
                                *R.MI->getDebugExpression());
    S.Value = Values.valueOf(R, S.Width);
    // Passes drop the fields that nothing reads from the word that holds them.
    if (!isInPlace(S.Value) && !Meant.contains(Key) &&
        hasBitFields(Key.first->getType()))
      S.Value = nullptr;
    // A bool is one bit in the IR, and a long double 80.
    if (S.Value && (S.Value->width() == 1 || S.Value->width() == 80 ||
                    S.Value->is(Op::Constant)))
      S.Value = Terms.zext(S.Value, S.Width);
    // A parameter has its first value during the prologue too.
    if (IsFirst && Key.first->isParameter() && !Key.second &&
        isInPrologue(Function, S.At))
      S.At.Next = 0;
    if (std::optional<Point> Since = Values.earliestPointOf(R);
        Since && !IsFirst && Since->Next < S.At.Next && !Meant.contains(Key)) {
      Statement Gap{*Since, S.Offset, S.Width, nullptr};
      if (isEarlier(Gap, It->second.back()) &&
          It->second.back().At.Block == Since->Block)
        Gap.At = It->second.back().At;
      It->second.insert(upper_bound(It->second, Gap, isEarlier), Gap);
    }
    It->second.insert(upper_bound(It->second, S, isEarlier), S);
  }

  for (const VariableKey &Key : Meant.keys())
    Statements.try_emplace(Key);
  LocationListBuilder D(Machine, Finder, Options, Notes, Result);
  for (auto &[Key, All] : Statements) {
    LexicalScope *Scope = ScopeOf(Key);
    if (!Scope)
      continue;
    SmallVector<Interval, 4> Extent = extentOf(*Scope, Function);
    ArrayRef<Timeline> Lines;
    if (const auto *Modelled = Meant.find(Key); Modelled != Meant.end())
      Lines = Modelled->second;
    else if (Sources && Sources->distrustsRecordsOf(Key.first))
      continue;
    D.describe(Key, All, Lines, Extent, Source.Pointees.contains(Key));
  }
  D.finish();
  Result.Pointees.resize(Source.Pointees.size());
  for (auto [Index, V] : enumerate(Result.Variables)) {
    V.IsTemporary = Source.Temporaries.contains(V.Variable);
    if (const auto *It = Source.Pointees.find({V.Variable, V.InlinedAt});
        It != Source.Pointees.end())
      Result.Pointees[It->second] = Index;
  }
}

} // namespace salvor
