//===- Judge.cpp - Give each value its verdict ----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Judge.h"
#include "Values.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace salvor::audit;

namespace {
/// The reference's frame as one run has it.
struct Sighting {
  const Trace *Run = nullptr;
  const Stop *At = nullptr;
  /// Null if the run lacks the stop or the frame.
  const Frame *Shown = nullptr;
  ArrayRef<Scalar> Scalars;
  /// What a difference here counts as, unless it can be wrong.
  std::optional<Reading> Excuse;

  /// Returns the one scalar that has the name of \p Wanted, if it has a value.
  std::optional<Quantity> find(const Scalar &Wanted) const;
};

/// Judges one frame of the reference.
class FrameJudge {
public:
  FrameJudge(const Evidence &Runs, StopName Name, unsigned Index,
             Report &Result, std::vector<Dispute> &Disputes)
      : Runs(Runs), Name(Name), Model(Runs.First.Stops.at(Name)), Index(Index),
        Result(Result), Disputes(Disputes),
        Address(Model.Stack[Index].Address - Runs.First.Bias),
        Code(Runs.Wanted.Source.findFunction(Address)) {}

  void run();

private:
  Sighting sight(const Trace &Run, StringRef Doubt) const;
  Reading judgeFrame(const Sighting &Seen) const;
  bool isDestroying() const;
  void judgeScalar(const Quantity &Expected, const Sighting &Again,
                   ArrayRef<Sighting> Builds);
  Reading judgeValue(const Quantity &Expected, const Sighting &Seen,
                     size_t Build);
  std::vector<Watch> planWatches(const Local &Variable,
                                 const Quantity &Expected, uint64_t Bits) const;

  const Evidence &Runs;
  StopName Name;
  const Stop &Model;
  unsigned Index;
  Report &Result;
  std::vector<Dispute> &Disputes;
  uint64_t Address;
  const Routine *Code;
  Visit Here;
};
} // namespace

std::optional<Quantity> Sighting::find(const Scalar &Wanted) const {
  // Macros and parameter packs can declare one name twice on one line.
  auto Found = make_filter_range(Scalars, [&](const Scalar &Other) {
    return Other.Declared == Wanted.Declared &&
           Other.Variable == Wanted.Variable && Other.Part == Wanted.Part;
  });
  if (!hasSingleElement(Found) || !Found.begin()->Text)
    return std::nullopt;
  return Quantity{*Found.begin(), *Run->File, Run->Bias, At->Heap};
}

static std::string getCallee(const Sample &Wanted, StopName Name) {
  return getBaseName(demangle(Wanted.Ticks.Callees[Name.Index].Name)).str();
}

/// Returns why \p Other may not be at the moment of \p Model.
static std::optional<Reading> findExcuse(View Kind, const Stop &Model,
                                         const Stop &Other, StringRef Doubt) {
  if (!Doubt.empty())
    return Reading{Verdict::Diverged, "", Doubt.str()};
  if (Model.HasHadThreads || Other.HasHadThreads)
    return Reading{Verdict::Unsure, "", "the program has started a thread"};
  if (Model.When == Other.When)
    return std::nullopt;
  if (Kind == View::Backtrace)
    return Reading{Verdict::Diverged, "", "the build has made other calls"};
  return Reading{Verdict::Unsure, "",
                 "the build first stops at another moment"};
}

Sighting FrameJudge::sight(const Trace &Run, StringRef Doubt) const {
  Sighting Seen;
  Seen.Run = &Run;
  auto Found = Run.Stops.find(Name);
  if (Found == Run.Stops.end())
    return Seen;
  const Stop &At = Found->second;
  Seen.At = &At;
  Seen.Excuse = findExcuse(Name.Kind, Model, At, Doubt);
  auto Same = matchFrame(Name.Kind, Model.Stack, Index, At.Stack);
  if (!Same)
    return Seen;
  Seen.Shown = &At.Stack[Same->Index];
  Seen.Scalars = At.Scalars.at(Same->Index);
  if (!Seen.Excuse && !Same->IsCertain)
    Seen.Excuse = {Verdict::Unsure, "",
                   "the frame may be another call of the same function"};
  // A breakpoint on a function's first line moves past the prologue.
  unsigned Line = Seen.Shown->Line;
  if (!Seen.Excuse && Name.Kind == View::Breakpoint && Line != Here.Line &&
      Line != Model.Stack[Index].Line)
    Seen.Excuse = {Verdict::Unsure, "", "the debugger stops on another line"};
  return Seen;
}

/// Returns the verdict on a difference, which \p Excuse may soften.
static Reading blame(const std::optional<Reading> &Excuse, std::string Text) {
  Reading Result = Excuse.value_or(Reading{Verdict::Wrong, "", ""});
  Result.Text = std::move(Text);
  return Result;
}

Reading FrameJudge::judgeFrame(const Sighting &Seen) const {
  if (Name.Kind == View::Breakpoint)
    return Seen.Shown ? Reading{Verdict::Right, "", ""}
                      : Reading{Verdict::Missing, "never stops", ""};
  if (!Seen.Shown || !Seen.Shown->Line)
    return {Verdict::Missing, Seen.Shown ? "no line" : "no frame", ""};
  if (Seen.Shown->Line == Here.Line)
    return {Verdict::Right, "", ""};
  return blame(Seen.Excuse,
               "shown at line " + std::to_string(Seen.Shown->Line));
}

std::vector<Watch> FrameJudge::planWatches(const Local &Variable,
                                           const Quantity &Expected,
                                           uint64_t Bits) const {
  std::vector<Watch> Watches{{Model.When, Code->Body, Code->Range.End,
                              *Variable.Slot * 8 + Expected.Read.FirstBit,
                              Expected.Read.Bits, Bits}};
  // The stop may precede an initialization that no paint gives away.
  if (Variable.InitializedAt)
    Watches.push_back(
        {Model.When, *Variable.InitializedAt, *Variable.InitializedAt + 1});
  // The stop may be in another instance of a template.
  for (const Routine &Other : make_second_range(Runs.Wanted.Source.Functions))
    if (&Other != Code && Other.Declaration == Code->Declaration)
      Watches.push_back({Model.When, Other.Range.Begin, Other.Range.End});
  return Watches;
}

/// Returns whether the frame is calling a destructor. What one stores is dead.
bool FrameJudge::isDestroying() const {
  if (Name.Kind == View::Breakpoint)
    return false;
  return (Index ? Model.Stack[Index - 1].Function
                : getCallee(Runs.Wanted, Name))
      .starts_with('~');
}

Reading FrameJudge::judgeValue(const Quantity &Expected, const Sighting &Seen,
                               size_t Build) {
  std::optional<Quantity> Shown = Seen.find(Expected.Read);
  if (!Shown)
    return {Verdict::Missing, "", ""};
  std::string Text = describeValue(*Shown);
  Agreement Relation = compareValues(Expected, *Shown);
  if (Relation == Agreement::Same)
    return {Verdict::Right, Text, ""};
  // At another moment the heap is another too, which is no sign of agreement.
  bool IsExcusedByHeap =
      Seen.Excuse && Shown->Heap != Expected.Heap && getStableBits(*Shown);
  if (Relation == Agreement::SameRegion && !IsExcusedByHeap)
    return {Verdict::Address, Text, ""};

  const Local *Variable =
      Code->findLocal(Expected.Read.Variable, Expected.Read.Declared,
                      Name.Kind == View::Backtrace ? Address - 1 : Address);
  if (Seen.Excuse)
    return blame(Seen.Excuse, Text);
  if (!Variable || !Code->excludesLeftovers(*Variable, Address))
    return {Verdict::Unsure, Text, "the variable may not have been set"};
  if (!Expected.Read.Part.empty() && isDestroying())
    return {Verdict::Unsure, Text, "the object may have been destroyed"};
  if (Relation == Agreement::Unclear)
    return {Verdict::Unsure, Text, "the optimizer may have moved its target"};
  if (Name.Kind == View::Backtrace)
    return {Verdict::Wrong, Text, ""};
  if (std::optional<uint64_t> Bits = getStableBits(*Shown);
      Bits && Variable->Slot)
    Disputes.push_back({Result.Visits.size(), Here.Rows.size(), Build,
                        planWatches(*Variable, Expected, *Bits)});
  return {Verdict::Unsure, Text, "the exact moment of the stop is not known"};
}

/// Returns why \p Expected is no standard, given the second run's value.
static std::optional<Verdict> findFlaw(const Quantity &Expected,
                                       const std::optional<Quantity> &Again) {
  Agreement Relation =
      Again ? compareValues(Expected, *Again) : Agreement::Different;
  if (Relation == Agreement::Same || Relation == Agreement::SameRegion)
    return std::nullopt;
  return isPaint(Expected.Read, FirstPaint) ? Verdict::Unset : Verdict::Varies;
}

void FrameJudge::judgeScalar(const Quantity &Expected, const Sighting &Again,
                             ArrayRef<Sighting> Builds) {
  std::optional<Verdict> Flaw = findFlaw(Expected, Again.find(Expected.Read));
  Row Judged{Expected.Read.Variable + Expected.Read.Part,
             Flaw ? "" : describeValue(Expected),
             {}};
  for (auto [Build, Seen] : enumerate(Builds)) {
    if (Here.Frames[Build].Result != Verdict::Right)
      Judged.Shown.emplace_back();
    else if (Flaw)
      Judged.Shown.push_back({*Flaw, "", ""});
    else
      Judged.Shown.push_back(judgeValue(Expected, Seen, Build));
  }
  Here.Rows.push_back(std::move(Judged));
}

static Visit startVisit(const Sample &Wanted, StopName Name, const Frame &At) {
  Visit Result;
  Result.Kind = Name.Kind;
  Result.Function = (At.Scope.empty() ? "" : At.Scope + "::") + At.Function;
  if (Name.Kind == View::Breakpoint) {
    std::tie(Result.File, Result.Line) = Wanted.Lines[Name.Index];
    return Result;
  }
  Result.File = Wanted.findFile(At);
  Result.Line = At.Line;
  Result.During =
      formatv("call {0} of {1}", Name.Call, getCallee(Wanted, Name));
  return Result;
}

void FrameJudge::run() {
  Here = startVisit(Runs.Wanted, Name, Model.Stack[Index]);
  Sighting First = sight(Runs.First, ""), Again = sight(Runs.Second, "");
  // What the reference does not do twice cannot be asked of a build.
  if (!Code || judgeFrame(Again).Result != Verdict::Right)
    return;
  std::vector<Sighting> Builds;
  for (auto [Run, Audited] : zip_equal(Runs.Builds, Result.Builds)) {
    Sighting &Seen = Builds.emplace_back(sight(Run, Audited.Doubt));
    if (!Seen.Excuse && Again.Excuse)
      Seen.Excuse = {Verdict::Diverged, "",
                     "the reference comes here at different moments"};
    Here.Frames.push_back(judgeFrame(Seen));
  }
  for (const Scalar &Read : First.Scalars)
    if (auto Expected = First.find(Read); Expected && Read.Declared < Here.Line)
      judgeScalar(*Expected, Again, Builds);
  Result.Visits.push_back(std::move(Here));
}

/// Adds a visit for each frame of a build whose function is not running at all.
static void addInventedFrames(const Evidence &Runs, size_t Build,
                              Report &Result) {
  std::set<std::pair<std::string, unsigned>> Known;
  for (const auto &[Name, At] : Runs.Builds[Build].Stops) {
    const Stop &Model = Runs.First.Stops.at(Name);
    if (Name.Kind != View::Backtrace || Model.Stack.size() == MostFrames ||
        findExcuse(Name.Kind, Model, At, Result.Builds[Build].Doubt))
      continue;
    for (const Frame &Shown : At.Stack) {
      auto IsSame = [&](const Frame &Real) {
        return Real.Function == Shown.Function;
      };
      if (any_of(Model.Stack, IsSame) || Runs.Wanted.findFile(Shown).empty() ||
          !Shown.Line || !Known.emplace(Shown.Path, Shown.Line).second)
        continue;
      Visit Invented = startVisit(Runs.Wanted, Name, Shown);
      Invented.Frames.resize(Result.Builds.size());
      Invented.Frames[Build] = {Verdict::Wrong, "shown but not running", ""};
      Result.Visits.push_back(std::move(Invented));
    }
  }
}

std::vector<Dispute> salvor::audit::judge(const Evidence &Runs,
                                          Report &Result) {
  std::vector<Dispute> Disputes;
  for (const auto &[Name, At] : Runs.First.Stops)
    for (unsigned Index : make_first_range(At.Scalars))
      FrameJudge(Runs, Name, Index, Result, Disputes).run();
  for (size_t Build = 0; Build < Runs.Builds.size(); ++Build)
    addInventedFrames(Runs, Build, Result);
  return Disputes;
}

bool Dispute::isNeverSeen() const {
  return all_of(Watches,
                [](const Watch &Done) { return Done.Result == Watch::Never; });
}
