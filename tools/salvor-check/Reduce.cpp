//===- Reduce.cpp - A minimal test for a finding --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The best test runs the guilty pass alone, on the module as that pass got it.
// Some findings need more: the back end, or the source's values from before an
// earlier pass hid them. The first command that shows the finding is taken.
//
//===----------------------------------------------------------------------===//

#include "Jobs.h"
#include "Support/Output.h"
#include "salvor/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include <csignal>

using namespace llvm;

namespace salvor::check {
namespace {

using Words = std::vector<std::string>;

struct Candidate {
  StringRef File;
  Words Arguments;
};

} // namespace

/// The ways in which the pipelines name \p Pass, with its parameters.
static SmallVector<std::string> spellingsOf(StringRef Pass, const Options &O) {
  PassInstrumentationCallbacks Names;
  PassBuilder Builder(nullptr, {}, std::nullopt, &Names);
  std::string Text = O.Pipeline.value_or("") + "," + Pass.str() + ",";
  raw_string_ostream OS(Text);
  Builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2)
      .printPipeline(OS, [&](StringRef Class) {
        return Names.getPassNameForClassName(Class);
      });
  SmallVector<StringRef> Elements;
  SplitString(Text, Elements, "(),");
  SmallVector<std::string> Spellings;
  for (StringRef Element : Elements)
    if (Element.split('<').first == Pass && !is_contained(Spellings, Element))
      Spellings.emplace_back(Element);
  return Spellings;
}

/// The flags of \p J that still matter once the source is IR.
static Words codeFlags(const Job &J) {
  Words Kept{"--"};
  for (ArrayRef<std::string> Rest = *J.Flags; !Rest.empty();) {
    StringRef Flag = Rest.consume_front();
    if (Flag == "-mllvm" || Flag == "-target" || Flag == "-Xclang")
      append_values(Kept, Flag.str(), Rest.empty() ? "" : Rest.consume_front());
    else if (any_of(std::array{"-O", "-f", "-m", "-g", "--target"},
                    [&](StringRef Start) { return Flag.starts_with(Start); }))
      Kept.push_back(Flag.str());
  }
  return Kept;
}

static std::vector<Candidate> candidatesFor(const Options &O, const Job &J,
                                            const Finding &F) {
  std::vector<Candidate> All;
  for (const std::string &Pass : spellingsOf(F.Pass, O))
    for (const std::string &Pipeline :
         {Pass, "loop-mssa(" + Pass + ")",
          "require<profile-summary>,function(" + Pass + ")"})
      All.push_back({Settings::StepFile, {"--passes=" + Pipeline}});
  bool UsesClang = J.Flags && !O.Pipeline;
  if (UsesClang) {
    All.push_back({Settings::OptimizedFile, codeFlags(J)});
    append_values(All.back().Arguments, "-Xclang", "-disable-llvm-passes");
  }
  All.push_back({Settings::StartFile,
                 {"--passes=" + O.Pipeline.value_or("default<O2>")}});
  if (UsesClang)
    All.push_back({Settings::StartFile, codeFlags(J)});
  return All;
}

/// \p Word as a shell reads it in a RUN line.
static std::string quoted(StringRef Word) {
  bool IsPlain = all_of(Word, [](char C) {
    return isAlnum(C) || StringRef("-=/._,+").contains(C);
  });
  std::string Text;
  for (char C : Word)
    Text += C == '\''  ? "'\\''"
            : C == '%' ? "%%"
                       : std::string(1, C == '\n' ? ' ' : C);
  return IsPlain ? Text : "'" + Text + "'";
}

static bool succeeds(StringRef Program, const Words &Arguments) {
  SmallVector<StringRef> Command{Program};
  append_range(Command, Arguments);
  return !sys::ExecuteAndWait(Program, Command, std::nullopt,
                              {StringRef(), StringRef(), StringRef()});
}

static Error writeTest(raw_ostream &OS, StringRef Reduced,
                       const Words &Arguments, const Finding &F) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Reduced, Problem, Context);
  if (!M)
    return createStringError("cannot read what llvm-reduce has left: " +
                             Problem.getMessage());
  std::string Text;
  raw_string_ostream(Text) << *M;
  OS << "; RUN: not salvor check %s " << join(map_range(Arguments, quoted), " ")
     << " | FileCheck %s\n; CHECK: [" << nameOf(F.Category)
     << "]\n; CHECK: pass: " << F.Pass << ", {{.*}}, " << F.Cause
     << ")\n; Once the pass is fixed, drop 'not' and FileCheck.\n\n";
  // The test should say nothing of the machine that it was made on.
  Regex File(R"~(!DIFile\(filename: "([^"]*/)?([^"/]*)".*)~");
  Regex Noise(R"( *; preds = .*|, producer: "[^"]*")");
  for (StringRef Line : split(Text, '\n'))
    if (!Line.starts_with(";") && !Line.starts_with("source_filename") &&
        !Line.empty())
      OS << Noise.sub(
                "", File.sub(R"(!DIFile(filename: "\2", directory: ""))", Line))
         << '\n';
  return Error::success();
}

/// Opens the test's file. One that the user has not named is never replaced.
static Expected<std::string> writeTest(const Options &O, StringRef Reduced,
                                       const Words &Arguments,
                                       const Finding &F) {
  std::string Stem = nameOf(F.Category).str() + "-" + F.Pass;
  std::ranges::replace_if(Stem, std::not_fn(isAlnum), '-');
  std::string Path = O.ReduceOutput.empty() ? Stem + ".ll" : O.ReduceOutput;
  auto IsTaken = [&] {
    return sys::fs::exists(Path) || sys::fs::is_symlink_file(Path);
  };
  for (unsigned Copy = 2; O.ReduceOutput.empty() && IsTaken(); ++Copy)
    Path = Stem + "-" + utostr(Copy) + ".ll";
  std::string Test;
  raw_string_ostream OS(Test);
  if (Error E = writeTest(OS, Reduced, Arguments, F))
    return E;
  if (Error E = writeOutput(Path, Test))
    return E;
  return Path;
}

Expected<std::string> reduce(const Options &O, const Job &J, const Finding &F) {
  auto Reducer = sys::findProgramByName("llvm-reduce-" SALVOR_LLVM_VERSION);
  if (!Reducer)
    return createStringError("--reduce needs llvm-reduce-" SALVOR_LLVM_VERSION
                             " on the PATH");
  Scratch Folder;
  Options Saving = O;
  Saving.BuildFolder.clear();
  Saving.Checks.SaveAt = F.Step;
  runJobs(Saving, J, Folder);

  Words Common{"--checks=" + nameOf(F.Category).str(), "--pass=" + F.Pass};
  if (!F.Variable.empty())
    Common.push_back("--variable=" + F.Variable);
  for (const std::string &Plugin : O.Plugins)
    Common.push_back("--load-pass-plugin=" + Plugin);
  for (const std::string &Flag : O.LLVMFlags)
    Common.push_back("--mllvm=" + Flag);
  if (O.Checks.Effort > 1)
    Common.push_back("--effort=" + utostr(O.Checks.Effort));
  for (const Candidate &C : candidatesFor(O, J, F)) {
    std::string Input = Folder.path() + "/0" + C.File.str();
    Words Arguments = Common;
    append_range(Arguments, C.Arguments);
    Words Test{"--expect=" + F.Cause};
    append_range(Test, Arguments);
    Test.push_back(Input);
    if (!succeeds(ownPath(), Test))
      continue;
    std::string Reduced = Folder.path() + "/reduced.bc";
    Words Command{"--test=" + ownPath(), "-o", Reduced, Input};
    for (const std::string &Word : drop_end(Test))
      Command.push_back("--test-arg=" + Word);
    // An interrupt ends the reducer, and leaves this process to clean up.
    std::signal(SIGINT, [](int) {});
    if (!succeeds(*Reducer, Command))
      return createStringError("llvm-reduce has failed or been interrupted");
    return writeTest(O, Reduced, Arguments, F);
  }
  return createStringError("the finding does not show again on the saved IR");
}

} // namespace salvor::check
