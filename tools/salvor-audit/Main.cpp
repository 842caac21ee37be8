//===- Main.cpp - The salvor audit command --------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sources.h"

#include "Support/Input.h"
#include "Support/Output.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace llvm;
using namespace salvor::audit;

static constexpr int FailedStatus = 1, ErrorStatus = 2;

static constexpr const char *Usage =
    R"(Shows what a debugger will show in optimized builds of a program.

usage: salvor audit [OPTION...] REFERENCE BUILD... [-- ARGS...]
       salvor audit [OPTION...] --sources FILE... [-- ARGS...]
       salvor audit [OPTION...] --report FILE.json

REFERENCE is built with -O0 -g. Each program is run several times with ARGS.

  --sources           make the reference, a stock and a Salvor build of FILEs
  --flags=FLAGS       compile and link those with FLAGS, after -O2 -g
  --report=FILE       show a stored JSON report again, and run nothing
  --debugger=NAME     gdb (the default), lldb, or the path of either
  --stdin=FILE        the program's standard input; - is the audit's own
  --cwd=FOLDER        the program's working directory
  --time-limit=SECS   how long the program may run by itself (10)
  --ignore-output     trust runs whose output differs, as with timings
  --only=REGEX        look only at source files whose path matches
  --sample=N          stop at no more than N lines and N callees (1500)
  --max-size=BYTES    compare variables up to this size (64)
  --format=FORMAT     print a table (the default) or json
  --html=FILE         also write a page with the source and every value
  --fail-under=PCT    exit with 1 if fewer values are right in either view
  --fail-on-wrong     exit with 1 if a value is wrong
  --fail-on-wrong-frames  the same for a frame's function or line
  --quiet             show no progress

example: salvor audit --sources main.c util.c --html report.html -- input.txt
)";

namespace {
enum class Format { Table, Json };

/// The command line before `--`. Usage describes it.
struct Options {
  cl::list<std::string> Files{cl::Positional};
  cl::opt<bool> Sources{"sources"}, IgnoreOutput{"ignore-output"},
      FailOnWrong{"fail-on-wrong"}, FailOnWrongFrames{"fail-on-wrong-frames"},
      Quiet{"quiet"};
  cl::opt<std::string> Flags{"flags"}, Stored{"report"}, Input{"stdin"},
      Html{"html"}, Debugger{"debugger", cl::init("gdb")},
      Folder{"cwd", cl::init(".")}, Only{"only", cl::init(".")};
  cl::opt<double> TimeLimit{"time-limit", cl::init(10)},
      FailUnder{"fail-under"};
  cl::opt<unsigned> Sample{"sample", cl::init(1500)},
      MaxSize{"max-size", cl::init(64)};
  cl::opt<Format> Printed{"format",
                          cl::values(clEnumValN(Format::Table, "table", ""),
                                     clEnumValN(Format::Json, "json", ""))};
};
} // namespace

/// Returns the path of \p Name in the tree that Salvor is installed in.
static std::string findInstalled(StringRef Name) {
  std::string Self = sys::fs::getMainExecutable(nullptr, nullptr);
  return (sys::path::parent_path(sys::path::parent_path(Self)) + "/" + Name)
      .str();
}

static Expected<std::string> readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

static Error checkOptions(const Options &Given) {
  size_t Files = Given.Files.size();
  if (Given.Stored.empty() ? Files < (Given.Sources ? 1 : 2) : Files > 0)
    return createStringError("give a reference and at least one build, or "
                             "--sources and files, or --report alone; see "
                             "'salvor audit --help'");
  if (!Given.Sources && !Given.Flags.empty())
    return createStringError("--flags is only for --sources");
  if (!(Given.TimeLimit > 0))
    return createStringError("--time-limit must be more than 0 seconds");
  if (!(Given.FailUnder >= 0 && Given.FailUnder <= 100))
    return createStringError("--fail-under must be from 0 to 100");
  if (std::string Problem; !Regex(Given.Only).isValid(Problem))
    return createStringError("--only is no regular expression: " + Problem);
  if (!sys::fs::is_directory(Given.Folder))
    return createStringError("--cwd: '" + Given.Folder + "' is not a folder");
  // To find this out after a long audit would lose its result.
  if (!Given.Html.empty() &&
      !sys::fs::is_directory(sys::path::parent_path(makeAbsolute(Given.Html))))
    return createStringError("--html: no folder for '" + Given.Html + "'");
  return Error::success();
}

/// Gives every run the same input, even if it comes from a pipe.
static Error copyInput(StringRef Path, Setup &Common) {
  if (Path.empty() || sys::fs::is_regular_file(Path)) {
    Common.Input = Path.empty() ? "/dev/null" : makeAbsolute(Path);
    return Error::success();
  }
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Common.Input = Common.Scratch + "/input";
  return salvor::writeOutput(Common.Input, *Text);
}

/// Returns \p Paths without the folders and the file name that all of them
/// have.
static std::vector<std::string> shortenPaths(ArrayRef<std::string> Paths) {
  SmallVector<StringRef> Rest(Paths);
  auto Strip = [&](auto Split) {
    auto IsShared = [&](StringRef Path) {
      return Path.contains('/') && Split(Path).first == Split(Rest[0]).first;
    };
    while (all_of(Rest, IsShared))
      for (StringRef &Path : Rest)
        Path = Split(Path).second;
  };
  Strip([](StringRef Path) { return Path.split('/'); });
  Strip([](StringRef Path) {
    return std::pair(Path.rsplit('/').second, Path.rsplit('/').first);
  });
  return {Rest.begin(), Rest.end()};
}

static Error describeJob(const Options &Given, Request &Job) {
  Job.Common.Resources = findInstalled("lib/salvor");
  Job.Common.Name = Given.Sources ? "a.out" : Given.Files[0];
  Job.Common.Folder = Given.Folder;
  Job.Common.TimeLimit = Seconds(Given.TimeLimit);
  Job.Only = Regex(Given.Only);
  Job.SampleSize = Given.Sample;
  Job.MostBytes = Given.MaxSize;
  Job.IgnoresOutput = Given.IgnoreOutput;
  if (!Given.Sources) {
    std::vector<std::string> Names = shortenPaths(*&Given.Files);
    for (auto [Path, Name] : zip_equal(Given.Files, Names))
      Job.Builds.push_back({Path, {Name, false, ""}});
    Job.Reference = Job.Builds.front();
    Job.Builds.erase(Job.Builds.begin());
  }
  if (Error Problem = DebuggerTool::find(Given.Debugger).moveInto(Job.Tool))
    return Problem;
  return copyInput(Given.Input, Job.Common);
}

static Expected<Report> audit(const Options &Given,
                              ArrayRef<char *> Arguments) {
  SmallString<256> Scratch;
  if (std::error_code Problem =
          sys::fs::createUniqueDirectory("salvor-audit", Scratch))
    return createFileError(Scratch, Problem);
  // LLVM's own function would leave a named pipe.
  scope_exit Cleanup([&] {
    std::error_code Ignored;
    std::filesystem::remove_all(Scratch.c_str(), Ignored);
  });
  if (std::error_code Problem = setPermissions(Scratch, sys::fs::owner_all))
    return createFileError(Scratch, Problem);

  Request Job;
  Job.Common.Scratch = makeAbsolute(Scratch);
  append_range(Job.Common.Arguments, Arguments);
  if (Error Problem = describeJob(Given, Job))
    return Problem;
  superviseChildren();
  Progress Meter(Given.Quiet);
  if (Given.Sources)
    if (Error Problem = buildSources(*&Given.Files, Given.Flags,
                                     findInstalled("bin/salvor"), Job, Meter))
      return Problem;
  return runAudit(Job, Meter);
}

static Expected<Report> loadReport(StringRef Path) {
  Expected<json::Value> Stored = salvor::readJSONFile(Path);
  if (!Stored)
    return Stored.takeError();
  Expected<Report> Result = Report::parse(*Stored);
  if (!Result)
    return createFileError(Path, Result.takeError());
  return Result;
}

static Error writePage(const Report &Result, StringRef Path) {
  Expected<std::string> Template =
      readFile(findInstalled("lib/salvor/report.html"));
  if (!Template)
    return Template.takeError();
  return salvor::writeOutput(
      Path, [&](raw_ostream &Out) { Result.printPage(Out, *Template); });
}

/// Returns why build \p Index misses a threshold, or nothing.
static std::string findFailure(const Options &Given, const Report &Result,
                               size_t Index) {
  size_t Compared = 0, WrongValues = 0, WrongFrames = 0;
  for (View Kind : Views) {
    auto [Frames, Values] = Result.summarize(Index, Kind);
    WrongValues += Values[Verdict::Wrong];
    WrongFrames += Frames[Verdict::Wrong];
    Compared += Values.getCompared();
    double Share = Values.getShare(Values.getRight());
    if (Values.getCompared() && Share < Given.FailUnder)
      return formatv("has {0:F1}% of its values right {1}, under {2}%", Share,
                     Kind == View::Breakpoint ? "at breakpoints"
                                              : "in backtraces",
                     Given.FailUnder.getValue());
  }
  if (Given.FailOnWrong && WrongValues)
    return formatv("shows wrong values: {0}", WrongValues);
  if (Given.FailOnWrongFrames && WrongFrames)
    return formatv("shows wrong frames: {0}", WrongFrames);
  // A check that cannot fail must not pass.
  bool ForbidsWrong = Given.FailOnWrong || Given.FailOnWrongFrames;
  if (ForbidsWrong && !Result.Builds[Index].Doubt.empty())
    return "cannot be judged: " + Result.Builds[Index].Doubt;
  if ((ForbidsWrong || Given.FailUnder > 0) && !Compared)
    return "cannot be judged: no value was compared";
  return "";
}

static Expected<int> run(const Options &Given, ArrayRef<char *> Arguments) {
  if (Error Problem = checkOptions(Given))
    return Problem;
  Expected<Report> Result =
      Given.Stored.empty() ? audit(Given, Arguments) : loadReport(Given.Stored);
  if (!Result)
    return Result.takeError();
  if (Error Problem = salvor::writeOutput("-", [&](raw_ostream &Out) {
        if (Given.Printed == Format::Json)
          Result->printJson(Out);
        else
          Result->printTable(Out);
      }))
    return Problem;
  if (!Given.Html.empty())
    if (Error Problem = writePage(*Result, Given.Html))
      return Problem;

  int Status = 0;
  for (auto [Index, Audited] : enumerate(Result->Builds)) {
    std::string Failure = findFailure(Given, *Result, Index);
    if (Failure.empty() || Audited.IsBaseline)
      continue;
    errs() << "salvor: '" << Audited.Name << "' " << Failure << '\n';
    Status = FailedStatus;
  }
  return Status;
}

int main(int Argc, char **Argv) {
  ArrayRef<char *> All(Argv, Argc);
  ArrayRef<char *> Own = All.take_until([](StringRef A) { return A == "--"; });
  if (any_of(Own, [](StringRef A) { return A == "--help" || A == "-h"; })) {
    outs() << Usage;
    return 0;
  }
  // libLLVM has registered thousands of options that mean nothing here.
  cl::ResetCommandLineParser();
  Options Given;
  std::vector<const char *> Words{"salvor audit"};
  append_range(Words, Own.drop_front());
  if (!cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &errs()))
    return ErrorStatus;

  Expected<int> Status =
      run(Given, All.drop_front(std::min(All.size(), Own.size() + 1)));
  if (Status)
    return *Status;
  errs() << "salvor: error: " << toString(Status.takeError()) << '\n';
  return ErrorStatus;
}
