//===- Main.cpp - salvor check --------------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Support/Output.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace salvor::check;

namespace {

enum ExitStatus : uint8_t { Clean, HasFindings, BadInput };

} // namespace

static Error writeReport(const Options &O, const Results &All,
                         ArrayRef<Group> Groups) {
  return salvor::writeOutput(O.Output, [&](raw_ostream &OS) {
    if (O.Format == Options::Text)
      writeText(OS, All, Groups, O.ShowsAll);
    else
      (O.Format == Options::JSON ? writeJSON : writeSARIF)(OS, All, Groups);
  });
}

static Error reduceGroup(const Options &O, ArrayRef<Job> Jobs,
                         ArrayRef<Group> Groups) {
  if (O.Reduce > Groups.size())
    return createStringError("there is no group " + Twine(O.Reduce) +
                             " to reduce");
  const auto &[First, Job] = Groups[O.Reduce - 1].front();
  errs() << "Reducing group " << O.Reduce << "...\n";
  Expected<std::string> Path = reduce(O, Jobs[Job], First);
  if (!Path)
    return Path.takeError();
  errs() << "Wrote " << *Path << '\n';
  return Error::success();
}

static Expected<ExitStatus> run(Options O) {
  // Jobs may run in other folders.
  for (std::string &Plugin : O.Plugins)
    if (SmallString<128> Path; !sys::fs::real_path(Plugin, Path))
      Plugin = Path.str();
  std::vector<Job> Jobs;
  std::vector<Finding> Baseline;
  if (Error E = planJobs(O).moveInto(Jobs))
    return E;
  if (!O.Baseline.empty())
    if (Error E = readBaseline(O.Baseline).moveInto(Baseline))
      return E;

  Results All = runJobs(O, Jobs, Scratch());
  if (!O.Expected.empty())
    return All.Errors.empty() && any_of(All.Findings,
                                        [&](const auto &E) {
                                          return E.Found.Cause == O.Expected;
                                        })
               ? Clean
               : HasFindings;
  arrange(All);
  subtract(All, Baseline);
  std::vector<Group> Groups = arrange(All);
  for (const auto &[File, Message] : All.Errors)
    errs() << File << ": error: " << Message << '\n';
  if (Error E = writeReport(O, All, Groups))
    return E;
  if (O.Reduce && !Groups.empty())
    if (Error E = reduceGroup(O, Jobs, Groups))
      return E;
  return !All.Errors.empty() ? BadInput : Groups.empty() ? Clean : HasFindings;
}

int main(int Argc, char **Argv) {
  Expected<Options> O = parseOptions(ArrayRef(Argv + 1, Argv + Argc));
  if (!O) {
    errs() << "salvor check: error: " << toString(O.takeError())
           << "; see 'salvor check --help'\n";
    return BadInput;
  }
  if (O->ShowsHelp) {
    outs() << Usage;
    return Clean;
  }
  Expected<ExitStatus> Status = run(std::move(*O));
  if (Status)
    return *Status;
  errs() << "salvor check: error: " << toString(Status.takeError()) << '\n';
  return BadInput;
}
