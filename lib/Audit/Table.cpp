//===- Table.cpp - The figures of a report --------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatAdapters.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace salvor::audit;

/// How many functions, wrong values and wrong frames are listed for each build.
static constexpr size_t MostListed = 5;

size_t Tally::getCompared() const {
  const Tally &Of = *this;
  return getRight() + Of[Verdict::Missing] + Of[Verdict::Wrong] +
         Of[Verdict::Unsure] + Of[Verdict::Diverged];
}

double Tally::getShare(size_t Count) const {
  return Count ? 100.0 * Count / getCompared() : 0;
}

Summary Report::summarize(size_t Index, View Kind) const {
  Summary Result;
  for (const Visit &At : Visits) {
    if (At.Kind != Kind)
      continue;
    ++Result.Frames[At.Frames[Index].Result];
    for (const Row &Value : At.Rows)
      ++Result.Values[Value.Shown[Index].Result];
  }
  return Result;
}

std::vector<FunctionFaults> Report::findWorstFunctions(size_t Index) const {
  std::map<std::pair<StringRef, StringRef>, FunctionFaults> ByName;
  for (const Visit &At : Visits) {
    Tally Here;
    for (const Row &Value : At.Rows)
      ++Here[Value.Shown[Index].Result];
    size_t Wrong =
        Here[Verdict::Wrong] + (At.Frames[Index].Result == Verdict::Wrong);
    if (!Wrong && !Here[Verdict::Missing])
      continue;
    FunctionFaults &Faults = ByName[{At.File, At.Function}];
    if (!Faults.First || (Wrong && !Faults.Wrong))
      Faults.First = &At;
    Faults.Wrong += Wrong;
    Faults.Missing += Here[Verdict::Missing];
  }
  auto Result = to_vector(make_second_range(ByName));
  sort(Result, [](const FunctionFaults &A, const FunctionFaults &B) {
    return std::tie(A.Wrong, A.Missing, B.First) >
           std::tie(B.Wrong, B.Missing, A.First);
  });
  return ArrayRef(Result).take_front(MostListed);
}

static std::string formatShare(const Tally &Of, size_t Count) {
  return Of.getCompared() ? formatv("{0:F1}%", Of.getShare(Count)).str() : "-";
}

static void printView(const Report &Audit, View Kind, raw_ostream &Out) {
  bool HasFrames = Kind == View::Backtrace;
  size_t Width = StringRef("Breakpoints").size();
  for (const Build &Audited : Audit.Builds)
    Width = std::max(Width, Audited.Name.size() + 2);
  constexpr const char *Columns = "{0} {1,11} {2,7} {3,7} {4,7} {5,6} {6,6}";
  Out << formatv(Columns,
                 fmt_align(HasFrames ? "Backtraces" : "Breakpoints",
                           AlignStyle::Left, Width),
                 HasFrames ? "frames" : "lines", "values", "right", "missing",
                 "wrong", "unsure")
      << (HasFrames ? "  wrong frames\n" : "\n");
  for (auto [Index, Audited] : enumerate(Audit.Builds)) {
    auto [Frames, Values] = Audit.summarize(Index, Kind);
    Out << formatv(
        Columns, fmt_align("  " + Audited.Name, AlignStyle::Left, Width),
        formatv("{0}/{1}", Frames.getRight(), Frames.getCompared()),
        Values.getCompared(), formatShare(Values, Values.getRight()),
        formatShare(Values, Values[Verdict::Missing]), Values[Verdict::Wrong],
        Values[Verdict::Unsure] + Values[Verdict::Diverged]);
    if (HasFrames)
      Out << formatv("{0,14}", Frames[Verdict::Wrong]);
    Out << '\n';
  }
}

static void printCountedApart(const Report &Audit, size_t Index,
                              raw_ostream &Out) {
  Tally First = Audit.summarize(Index, View::Breakpoint).Values;
  Tally Second = Audit.summarize(Index, View::Backtrace).Values;
  auto Count = [&](Verdict Kind) { return First[Kind] + Second[Kind]; };
  Out << formatv(
      "  {0} right by region of memory only, {1} diverged; left out: "
      "{2} unset, {3} varying\n",
      Count(Verdict::Address), Count(Verdict::Diverged), Count(Verdict::Unset),
      Count(Verdict::Varies));
}

static void printWrongFrames(const Report &Audit, size_t Index,
                             raw_ostream &Out) {
  std::vector<std::pair<StringRef, unsigned>> Listed;
  for (const Visit &At : Audit.Visits) {
    std::pair<StringRef, unsigned> Place(At.File, At.Line);
    if (At.Frames[Index].Result != Verdict::Wrong ||
        Listed.size() == MostListed || is_contained(Listed, Place))
      continue;
    Listed.push_back(Place);
    Out << formatv("  {0}:{1}: the frame of {2} is {3}, in {4}\n", At.File,
                   At.Line, At.Function, At.Frames[Index].Text, At.During);
  }
}

static void printWrongValues(const Report &Audit, size_t Index,
                             raw_ostream &Out) {
  // One line for each variable of a function tells more than one for each stop.
  std::vector<std::pair<StringRef, StringRef>> Listed;
  for (const Visit &At : Audit.Visits) {
    for (const Row &Value : At.Rows) {
      std::pair<StringRef, StringRef> Name(At.Function, Value.Name);
      if (Value.Shown[Index].Result != Verdict::Wrong ||
          Listed.size() == MostListed || is_contained(Listed, Name))
        continue;
      Listed.push_back(Name);
      Out << formatv(
          "  {0}:{1}: {2} is shown as {3} but is {4}, {5}\n", At.File, At.Line,
          Value.Name, Value.Shown[Index].Text, Value.Expected,
          At.During.empty() ? "at the first hit" : "in " + At.During);
    }
  }
}

void Report::printTable(raw_ostream &Out) const {
  for (View Kind : Views)
    printView(*this, Kind, Out);
  for (auto [Index, Audited] : enumerate(Builds)) {
    Out << '\n' << Audited.Name << '\n';
    if (!Audited.Doubt.empty())
      Out << "  No difference is called wrong: " << Audited.Doubt << ".\n";
    printCountedApart(*this, Index, Out);
    for (const FunctionFaults &Faults : findWorstFunctions(Index))
      Out << formatv("  {0,4} wrong {1,5} missing in {2} ({3})\n", Faults.Wrong,
                     Faults.Missing, Faults.First->Function,
                     Faults.First->File);
    printWrongValues(*this, Index, Out);
    printWrongFrames(*this, Index, Out);
  }
  if (!Notes.empty())
    Out << '\n';
  for (const std::string &Note : Notes)
    Out << "note: " << Note << '\n';
}
