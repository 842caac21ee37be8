//===- Trace.cpp - What a debugger showed in one run ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Trace.h"

#include "llvm/Support/Path.h"

using namespace llvm;
using namespace salvor::audit;

/// How often the frame of one call site is read.
static constexpr unsigned ReadingsPerSite = 3;

StringRef Sample::findFile(const Frame &At) const {
  StringRef Name = Source.findFile(At.Path);
  return Files.contains(Name) ? Name : "";
}

std::optional<Match> salvor::audit::matchFrame(View Kind,
                                               ArrayRef<Frame> Expected,
                                               unsigned Index,
                                               ArrayRef<Frame> Shown) {
  const Frame &Wanted = Expected[Index];
  auto IsInFunction = [&](const Frame &At) {
    return At.Function == Wanted.Function &&
           (At.Scope == Wanted.Scope || At.Scope.empty() ||
            Wanted.Scope.empty());
  };
  auto IsInFile = [&](const Frame &At) {
    return IsInFunction(At) &&
           sys::path::filename(At.Path) == sys::path::filename(Wanted.Path);
  };
  auto IsAtSite = [&](const Frame &At) {
    return IsInFile(At) && At.Line == Wanted.Line;
  };
  // Pairs the frames that are alike in order, which is certain if none is
  // absent.
  auto PairUp = [&](auto IsAlike) -> std::optional<Match> {
    bool IsCertain = std::max(Expected.size(), Shown.size()) < MostFrames &&
                     count_if(Expected, IsAlike) == count_if(Shown, IsAlike);
    size_t Rank = count_if(Expected.take_front(Index), IsAlike);
    for (unsigned I = 0; I < Shown.size(); ++I)
      if (IsAlike(Shown[I]) && Rank-- == 0)
        return Match{I, IsCertain};
    return std::nullopt;
  };
  if (Kind == View::Breakpoint)
    return PairUp(IsInFile);
  std::optional<Match> ByFunction = PairUp(IsInFunction);
  return ByFunction && ByFunction->IsCertain ? ByFunction : PairUp(IsAtSite);
}

namespace {
/// Takes a debugger from stop to stop.
class Recorder {
public:
  Recorder(Debugger &Session, Plan &State, const Sample &Wanted,
           const Trace *Guide, Progress &Meter)
      : Session(Session), State(State), Wanted(Wanted), Guide(Guide),
        Meter(Meter) {}

  Error run();

  std::map<StopName, Stop> Stops;

private:
  Error setBreakpoints();
  Error visit(StopName Name, const Event &Cause);
  std::vector<unsigned> chooseFrames(StopName Name, ArrayRef<Frame> Stack);

  Debugger &Session;
  Plan &State;
  const Sample &Wanted;
  const Trace *Guide;
  Progress &Meter;
  std::map<std::tuple<std::string, unsigned, std::string>, unsigned> Readings;
};
} // namespace

Error Recorder::setBreakpoints() {
  for (unsigned I = 0; I < Wanted.Lines.size(); ++I) {
    Meter.update("line", I, Wanted.Lines.size());
    if (Guide && !Guide->Stops.contains({View::Breakpoint, I}))
      continue;
    auto [File, Line] = Wanted.Lines[I];
    if (Error Problem = Session.breakAt(I, File, Line))
      return Problem;
  }
  return Error::success();
}

std::vector<unsigned> Recorder::chooseFrames(StopName Name,
                                             ArrayRef<Frame> Stack) {
  std::vector<unsigned> Chosen;
  if (Guide) {
    const Stop &Model = Guide->Stops.at(Name);
    for (unsigned Index : make_first_range(Model.Scalars))
      if (auto Found = matchFrame(Name.Kind, Model.Stack, Index, Stack))
        Chosen.push_back(Found->Index);
    return Chosen;
  }
  for (auto [Index, At] : enumerate(Stack)) {
    if (!Wanted.Source.findFunction(At.Address - State.Bias))
      continue;
    if (Name.Kind == View::Breakpoint)
      return {0};
    unsigned &Count = Readings[{At.Path, At.Line, At.Function}];
    if (Count++ < ReadingsPerSite && At.Line && !Wanted.findFile(At).empty())
      Chosen.push_back(Index);
  }
  return Chosen;
}

Error Recorder::visit(StopName Name, const Event &Cause) {
  Expected<std::vector<Frame>> Stack =
      Name.Kind == View::Breakpoint
          ? Session.getInnermostFrames()
          : Session.getCallers(State.Taken.Callee + State.Bias, MostFrames);
  if (!Stack)
    return Stack.takeError();
  Stop Here{State.Now,
            State.Heap,
            State.HasHadThreads || Cause.HasThreads,
            std::move(*Stack),
            {}};
  for (unsigned Index : chooseFrames(Name, Here.Stack))
    if (Error Problem =
            Session.read(Index, Wanted.MostBytes).moveInto(Here.Scalars[Index]))
      return Problem;
  if (Guide || !Here.Scalars.empty())
    Stops[Name] = std::move(Here);
  Meter.update("stop", Stops.size(), Guide ? Guide->Stops.size() : 0);
  return Error::success();
}

Error Recorder::run() {
  if (Error Problem = setBreakpoints())
    return Problem;
  State.Stopped = Trap::None;
  while (true) {
    Expected<std::optional<Event>> Next = Session.resume();
    if (!Next || !*Next)
      return Next.takeError();
    SmallVector<StopName> Names;
    for (unsigned Line : (*Next)->Hits)
      Names.push_back({View::Breakpoint, Line});
    if ((*Next)->IsTrap && State.Stopped == Trap::Call) {
      unsigned Callee = State.Taken.Counter;
      Names.push_back(
          {View::Backtrace, Callee, State.get(State.Counters)[Callee].Calls});
      State.Stopped = Trap::None;
    }
    // The program has become another, or has met a trap of its own.
    if (Names.empty()) {
      Session.WasCutOff = true;
      return Error::success();
    }
    for (StopName Name : Names)
      if (Error Problem = visit(Name, **Next))
        return Problem;
  }
}

/// Asks for stops in the 1st, 3rd, 9th and so on call of each chosen callee.
static void askForStops(Probes &Changes, const Sample &Wanted,
                        const Trace *Guide) {
  for (unsigned Callee : Wanted.Callees) {
    uint64_t Calls = Wanted.Ticks.Callees[Callee].Calls;
    for (uint64_t Call = 1, Bit = 1; Call <= Calls; Call *= 3, Bit <<= 1)
      if (!Guide || Guide->Stops.contains({View::Backtrace, Callee, Call}))
        Changes.Counters[Callee].Stops |= Bit;
  }
}

Expected<Trace> salvor::audit::record(const DebuggerTool &Tool,
                                      const Setup &Common, Probes Changes,
                                      const Sample &Wanted, const Trace *Guide,
                                      Progress &Meter) {
  askForStops(Changes, Wanted, Guide);
  auto Program = Run::prepare(Common, Changes, /*HasDebugger=*/true);
  if (!Program)
    return Program.takeError();
  Debugger Session(Tool, Common, **Program);
  if (Error Problem = Session.start())
    return Problem;
  Plan &State = (*Program)->getPlan();
  Recorder Visitor(Session, State, Wanted, Guide, Meter);
  if (Error Problem = Visitor.run())
    return Problem;
  Trace Result{&Changes.File, State.Bias, std::move(Visitor.Stops),
               (*Program)->finish()};
  if (Session.WasCutOff)
    Result.Output.reset();
  return Result;
}
