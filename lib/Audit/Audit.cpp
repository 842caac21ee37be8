//===- Audit.cpp - Compare what a debugger shows in builds ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// 1. Each build runs by itself and counts its calls. That gives the clock.
// 2. The reference runs under the debugger and chooses the frames to read.
// 3. Each build, and then the reference again, is read at the same stops.
// 4. The reference runs by itself to watch the variables that differ at
//    breakpoints.
//
//===----------------------------------------------------------------------===//

#include "Audit.h"
#include "Judge.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <cstring>
#include <sys/wait.h>
#include <thread>

using namespace llvm;
using namespace salvor::audit;

/// What the runtime may add to a run by following it instruction by
/// instruction.
static constexpr Seconds TimeToWatch{30};

namespace {
/// One of the runs that steps 1 to 3 make.
struct Turn {
  std::string Name;
  const Binary *File;
  uint8_t Paint;
  Ending Alone{};
};

class Auditor {
public:
  Auditor(const Request &Job, Progress &Meter) : Job(Job), Meter(Meter) {}

  Expected<Report> run();

private:
  Error openFiles();
  Error takeCensus();
  Expected<Sample> chooseSample() const;
  Error recordTraces(const Sample &Wanted);
  Error watch(std::vector<Dispute> &Disputes, const Turn &With);
  Error settleDisputes(std::vector<Dispute> Disputes);
  Probes makeProbes(const Turn &Next, const Clock &Counted) const;
  bool doesSame(size_t Index) const;
  std::string findDoubt(size_t Index) const;
  void addNotes();
  void addSources();

  const Request &Job;
  Progress &Meter;
  std::vector<std::unique_ptr<Binary>> Files;
  Reference Source;
  /// The reference comes first and last, so that whatever changes with the time
  /// of day differs between its own two runs.
  std::vector<Turn> Turns;
  Clock Ticks;
  std::vector<Trace> Traces;
  Report Result;
};
} // namespace

Error Auditor::openFiles() {
  for (const Subject &Next :
       concat<const Subject>(ArrayRef(Job.Reference), Job.Builds)) {
    Meter.begin("reading " + Next.Description.Name);
    if (Error Problem = Binary::open(Next.Path).moveInto(Files.emplace_back()))
      return Problem;
    Turns.push_back({Next.Description.Name, Files.back().get(), FirstPaint});
  }
  Turns.push_back({Turns[0].Name + " again", Turns[0].File, SecondPaint});
  if (Error Problem = Reference::read(*Files[0]).moveInto(Source))
    return createFileError(Job.Reference.Path, std::move(Problem));
  return Error::success();
}

Probes Auditor::makeProbes(const Turn &Next, const Clock &Counted) const {
  Probes Changes(*Next.File, Counted, Next.Paint);
  if (Next.File == Files[0].get())
    Changes.paintFrames(Source);
  return Changes;
}

Error Auditor::takeCensus() {
  Clock All = Clock::forCensus(
      map_to_vector(Turns, [](const Turn &Next) { return Next.File; }));
  std::vector<Census> Counts;
  bool WereCutOff = false;
  for (Turn &Next : Turns) {
    Meter.begin("counting the calls of " + Next.Name);
    auto Program = Run::prepare(Job.Common, makeProbes(Next, All), false);
    if (!Program)
      return Program.takeError();
    if (Error Problem = (*Program)->runAlone().moveInto(Next.Alone))
      return Problem;
    WereCutOff |= !Turns[0].Alone.Status;
    // A build that ends in another way must not spoil the clock of the rest.
    if (Next.Alone.Status != Turns[0].Alone.Status && !WereCutOff)
      continue;
    Plan &State = (*Program)->getPlan();
    Census &Calls = Counts.emplace_back();
    for (const Counter &Count : State.get(State.Counters))
      Calls.push_back(Count.Calls);
  }
  Ticks = All.narrow(Counts, WereCutOff);
  return Error::success();
}

/// Keeps \p Size of \p Items, chosen by a hash so that every audit has the
/// same.
template <typename T, typename Namer>
static void keepSample(std::vector<T> &Items, size_t Size, Namer GetName) {
  auto Ranked = map_to_vector(Items, [&](const T &Item) {
    return std::pair(xxh3_64bits(GetName(Item)), Item);
  });
  sort(Ranked);
  Ranked.resize(std::min(Size, Ranked.size()));
  auto Kept = make_second_range(Ranked);
  Items.assign(Kept.begin(), Kept.end());
  sort(Items);
}

Expected<Sample> Auditor::chooseSample() const {
  Sample Wanted{Source, Ticks, {}, {}, {}, Job.MostBytes};
  for (const auto &[Name, File] : Source.Files) {
    if (!Job.Only.match(File.Path))
      continue;
    Wanted.Files.insert(Name);
    for (unsigned Line : File.Lines)
      Wanted.Lines.emplace_back(Name, Line);
  }
  if (Wanted.Files.empty())
    return createStringError("no source file of the reference matches --only");
  keepSample(Wanted.Lines, Job.SampleSize, [](const auto &Line) {
    return (Line.first + ":" + Twine(Line.second)).str();
  });
  append_range(Wanted.Callees, seq<unsigned>(Ticks.Callees.size()));
  keepSample(Wanted.Callees, Job.SampleSize,
             [&](unsigned Index) { return Ticks.Callees[Index].Name; });
  return Wanted;
}

Error Auditor::recordTraces(const Sample &Wanted) {
  for (const Turn &Next : Turns) {
    Meter.begin(formatv("run {0} of {1} under {2}, {3}", Traces.size() + 1,
                        Turns.size(), Result.Debugger, Next.Name));
    Expected<Trace> Seen =
        record(Job.Tool, Job.Common, makeProbes(Next, Ticks), Wanted,
               Traces.empty() ? nullptr : Traces.data(), Meter);
    if (!Seen)
      return Seen.takeError();
    Traces.push_back(std::move(*Seen));
  }
  return Error::success();
}

/// Returns whether turn \p Index ended as the first did, with the same output.
bool Auditor::doesSame(size_t Index) const {
  const Ending &First = Turns[0].Alone, &Other = Turns[Index].Alone;
  bool PrintsSame =
      First.Output == Other.Output && Traces[0].Output == Traces[Index].Output;
  return First.Status == Other.Status && (PrintsSame || Job.IgnoresOutput);
}

static std::string describeEnding(const Ending &Run) {
  if (!Run.Status)
    return "does not end within the time limit";
  if (WIFSIGNALED(*Run.Status))
    return formatv("is ended by SIG{0}", sigabbrev_np(WTERMSIG(*Run.Status)));
  return formatv("exits with status {0}", WEXITSTATUS(*Run.Status));
}

std::string Auditor::findDoubt(size_t Index) const {
  const Ending &First = Turns[0].Alone, &Other = Turns[Index].Alone;
  if (!First.Status)
    return "the reference does not end within --time-limit, so its calls "
           "cannot "
           "be matched with certainty";
  if (!doesSame(Turns.size() - 1))
    return "two runs of the reference differ in output or exit status; if only "
           "in timings or the like, use --ignore-output";
  if (Other.Status != First.Status)
    return "it " + describeEnding(Other) + ", but the reference " +
           describeEnding(First);
  if (!doesSame(Index))
    return "its output is not the reference's";
  if (Turns[Index].File->isFromGcc() != Turns[0].File->isFromGcc())
    return "GCC and clang evaluate operands in different orders; use a "
           "reference "
           "from the build's own compiler";
  return "";
}

/// Runs the reference with the watches of \p Disputes, and gives them results.
Error Auditor::watch(std::vector<Dispute> &Disputes, const Turn &With) {
  Probes Changes = makeProbes(With, Ticks);
  for (const Dispute &Open : Disputes)
    append_range(Changes.Watches, Open.Watches);
  auto Program = Run::prepare(Job.Common, Changes, false);
  if (!Program)
    return Program.takeError();
  Expected<Ending> End = (*Program)->runAlone(TimeToWatch);
  if (!End)
    return End.takeError();

  Plan &State = (*Program)->getPlan();
  auto Answer = State.get(State.Watches).begin();
  for (Dispute &Open : Disputes) {
    for (Watch &Question : Open.Watches) {
      Question = *Answer++;
      // The last moment ends with the program.
      if (Question.Result == Watch::Watching &&
          End->Status == With.Alone.Status)
        Question.Result = Watch::Never;
    }
  }
  return Error::success();
}

Error Auditor::settleDisputes(std::vector<Dispute> Disputes) {
  if (Disputes.empty())
    return Error::success();
  Meter.begin("watching the values that differ");
  sort(Disputes, [](const Dispute &A, const Dispute &B) {
    return A.Watches[0].When.Calls < B.Watches[0].When.Calls;
  });
  std::vector<Dispute> Watched = Disputes, Suspect, Again;
  if (Error Problem = watch(Watched, Turns.front()))
    return Problem;
  for (auto [Fresh, Done] : zip_equal(Disputes, Watched)) {
    if (Done.Watches[0].Result == Watch::Seen)
      Done.findIn(Result).Why =
          "it has that value, or none, a little earlier or later";
    if (Done.isNeverSeen()) {
      Suspect.push_back(Done);
      Again.push_back(Fresh);
    }
  }
  if (Suspect.empty())
    return Error::success();

  // The build may have stopped later than the reference, where the variable
  // depends on the time of day or on chance.
  std::this_thread::sleep_for(std::chrono::seconds(1));
  if (Error Problem = watch(Again, Turns.back()))
    return Problem;
  for (auto [First, Second] : zip_equal(Suspect, Again))
    if (Second.isNeverSeen() &&
        First.Watches[0].History == Second.Watches[0].History)
      First.findIn(Result) = {Verdict::Wrong, First.findIn(Result).Text, ""};
  return Error::success();
}

void Auditor::addNotes() {
  if (const Ending &First = Turns[0].Alone; First.Status != 0)
    Result.Notes.push_back("the reference " + describeEnding(First) +
                           "; the audit covers the run up to there");
  auto HasThreads = [](const Stop &At) { return At.HasHadThreads; };
  if (any_of(make_second_range(Traces[0].Stops), HasThreads))
    Result.Notes.emplace_back("the program starts threads; from then on no "
                              "difference is called wrong");
  if (Ticks.Callees.empty())
    Result.Notes.emplace_back(
        "no call is made alike by all builds, so there are "
        "no backtraces to compare");
}

void Auditor::addSources() {
  std::set<StringRef> Names;
  for (const Visit &At : Result.Visits)
    Names.insert(At.File);
  for (StringRef Name : Names)
    if (auto Text = MemoryBuffer::getFile(Source.Files.at(Name.str()).Path))
      Result.Sources[Name.str()] = (*Text)->getBuffer();
}

Expected<Report> Auditor::run() {
  Result.Debugger = sys::path::filename(Job.Tool.Path);
  Result.Reference = Job.Reference.Description.Name;
  if (Error Problem = openFiles())
    return Problem;
  if (Error Problem = takeCensus())
    return Problem;
  Expected<Sample> Wanted = chooseSample();
  if (!Wanted)
    return Wanted.takeError();
  if (Error Problem = recordTraces(*Wanted))
    return Problem;

  for (auto [Index, Audited] : enumerate(Job.Builds))
    Result.Builds.emplace_back(Audited.Description).Doubt =
        findDoubt(Index + 1);
  std::vector<Dispute> Disputes =
      judge({*Wanted, Traces.front(), Traces.back(),
             ArrayRef(Traces).drop_front().drop_back()},
            Result);
  if (Error Problem = settleDisputes(std::move(Disputes)))
    return Problem;
  sort(Result.Visits, [](const Visit &A, const Visit &B) {
    if (std::tie(A.File, A.Line) != std::tie(B.File, B.Line))
      return std::tie(A.File, A.Line) < std::tie(B.File, B.Line);
    return StringRef(A.During).compare_numeric(B.During) < 0;
  });
  addNotes();
  addSources();
  return std::move(Result);
}

Expected<Report> salvor::audit::runAudit(const Request &Job, Progress &Meter) {
  return Auditor(Job, Meter).run();
}
