//===- Report.cpp - Findings as text, JSON and SARIF ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Support/Input.h"
#include "salvor/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace salvor::check {

/// The version of JSON reports, and so of baselines.
constexpr int64_t ReportVersion = 1;

/// The most inputs, and further places of a group, that text shows.
constexpr size_t MaxInputs = 12, MaxPlaces = 3;

static bool isLoss(Kind K) { return K == LostLocation || K == LostVariable; }

static auto groupOf(const Finding &F) {
  return std::tuple(isLoss(F.Category), F.Category != WrongValue, F.Category,
                    StringRef(F.Pass), StringRef(F.Cause));
}

static auto placeOf(const Results::Entry &E) {
  const Finding &F = E.Found;
  return std::tuple_cat(groupOf(F),
                        std::tie(F.File, F.Line, F.Function, F.Variable));
}

std::vector<Group> arrange(Results &All) {
  auto &List = All.Findings;
  std::ranges::sort(List, {}, [](const Results::Entry &E) {
    return std::tuple(placeOf(E), E.Job, E.Found.Step);
  });
  List.erase(std::ranges::unique(List, {}, placeOf).begin(), List.end());
  std::vector<Group> Groups;
  for (Group Rest = List; !Rest.empty();
       Rest = Rest.drop_front(Groups.back().size()))
    Groups.push_back(Rest.take_while([&](const Results::Entry &E) {
      return groupOf(E.Found) == groupOf(Rest[0].Found);
    }));
  return Groups;
}

Expected<std::vector<Finding>> readBaseline(StringRef Path) {
  Expected<json::Value> Report = readJSONFile(Path);
  if (!Report)
    return Report.takeError();
  json::Path::Root Problem("report");
  json::ObjectMapper Fields(*Report, Problem);
  int64_t Version = 0;
  std::vector<Finding> Findings;
  if (Fields && Fields.map("version", Version) && Version != ReportVersion)
    return createStringError("the baseline '" + Path + "' has version " +
                             Twine(Version) + ", and this Salvor reads " +
                             Twine(ReportVersion));
  if (!Version || !Fields.map("findings", Findings))
    return createStringError("the baseline '" + Path +
                             "' is not a report from --format=json: " +
                             toString(Problem.getError()));
  return Findings;
}

/// What stays the same when the source is edited or checked out elsewhere.
static std::string identityOf(const Finding &F) {
  return join_items('|', nameOf(F.Category), F.Pass, F.Function, F.Variable,
                    sys::path::filename(F.File));
}

void subtract(Results &All, ArrayRef<Finding> Baseline) {
  std::multimap<std::string, uint64_t> Known;
  for (const Finding &F : Baseline)
    Known.emplace(identityOf(F), F.Line);
  // Those on the same line go first, so that it is the new one that remains.
  for (bool NeedsLine : {true, false})
    erase_if(All.Findings, [&](const Results::Entry &E) {
      auto [It, End] = Known.equal_range(identityOf(E.Found));
      while (NeedsLine && It != End && It->second != E.Found.Line)
        ++It;
      if (It == End)
        return false;
      Known.erase(It);
      ++All.NumKnown;
      return true;
    });
}

namespace {

struct Tally {
  StringRef Pass;
  size_t Total = 0;
  std::array<size_t, NumKinds> ByKind = {};
};

} // namespace

/// The passes, with the most findings first.
static std::vector<Tally> rank(const Results &All) {
  std::map<StringRef, Tally> ByPass;
  for (const Results::Entry &E : All.Findings) {
    Tally &T =
        ByPass.try_emplace(E.Found.Pass, Tally{E.Found.Pass}).first->second;
    ++T.Total;
    ++T.ByKind[E.Found.Category];
  }
  std::vector<Tally> Ranked;
  append_range(Ranked, make_second_range(ByPass));
  sort(Ranked, [](const Tally &A, const Tally &B) {
    return std::tie(B.Total, A.Pass) < std::tie(A.Total, B.Pass);
  });
  return Ranked;
}

static std::string pathOf(const Finding &F) {
  SmallString<128> Path(F.File);
  if (!F.Directory.empty())
    sys::path::make_absolute(F.Directory, Path);
  return std::string(Path);
}

static void writePlace(raw_ostream &OS, const Finding &F) {
  OS << (sys::fs::equivalent(F.File, pathOf(F)) || !sys::fs::exists(pathOf(F))
             ? F.File
             : pathOf(F))
     << ':' << F.Line;
  if (F.Column)
    OS << ':' << F.Column;
}

static void writeSource(raw_ostream &OS, const Finding &F) {
  if (!F.Line || !sys::fs::is_regular_file(pathOf(F)))
    return;
  auto File = expectedToOptional(readTextFile(pathOf(F)));
  StringRef Rest = File ? (*File)->getBuffer() : "";
  if (Rest.contains('\0'))
    return;
  for (uint64_t Line = 1; Line < F.Line && !Rest.empty(); ++Line)
    Rest = Rest.split('\n').second;
  std::string Text = Rest.split('\n').first.rtrim().str();
  if (Text.empty())
    return;
  // A tab would move the caret, and an escape could drive the terminal.
  std::ranges::replace_if(Text, [](char C) { return C >= 0 && C < ' '; }, ' ');
  OS << formatv("{0,5} | {1}\n", F.Line, Text);
  if (F.Column && F.Column <= Text.size())
    (OS << "      | ").indent(F.Column - 1) << "^\n";
}

static void writeFinding(raw_ostream &OS, const Finding &F, size_t Number) {
  writePlace(OS, F);
  OS << ": warning: " << F.Message << " [" << nameOf(F.Category) << "]\n";
  writeSource(OS, F);
  OS << "  pass: " << F.Pass << ", in function " << demangle(F.Function)
     << " (group " << Number << ", " << F.Cause << ")\n";
  if (!F.Inputs.empty())
    OS << "  inputs: " << join(ArrayRef(F.Inputs).take_front(MaxInputs), ", ")
       << (F.Inputs.size() > MaxInputs ? ", ... (all are in the JSON)" : "")
       << '\n';
  else if (F.Category == WrongValue)
    OS << "  inputs: any\n";
  bool IsPair = F.Category == CodeChange;
  for (auto [Title, Lines] :
       {std::pair(IsPair ? "without debug info" : "before", &F.Before),
        std::pair(IsPair ? "with debug info" : "after", &F.After)}) {
    OS << "  " << Title << ":\n";
    for (StringRef Line : *Lines)
      OS << "    " << Line << '\n';
  }
  OS << "  remedy: " << F.Remedy << '\n';
}

/// As "2 lost-variable, 1 wrong-value".
template <typename T> static std::string listCounts(const T &ByKind) {
  SmallVector<std::string> Parts;
  for (auto [K, Count] : enumerate(ByKind))
    if (Count)
      Parts.push_back(formatv("{0} {1}", Count, nameOf(Kind(K))));
  return join(Parts, ", ");
}

static std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

static void writeSummary(raw_ostream &OS, const Results &All,
                         size_t NumGroups) {
  if (!All.Findings.empty())
    OS << "Findings by pass:\n";
  for (const Tally &T : rank(All))
    OS << formatv("{0,7}  {1,-24} {2}\n", T.Total, T.Pass,
                  listCounts(T.ByKind));
  if (All.Findings.empty() && !All.Errors.empty())
    OS << "The check is incomplete";
  else
    OS << counted(All.Findings.size(),
                  All.NumKnown ? "new finding" : "finding");
  if (NumGroups)
    OS << " in " << counted(NumGroups, "group");
  if (All.NumKnown)
    OS << "; " << All.NumKnown << " more in the baseline";
  if (!All.Errors.empty())
    OS << "; " << counted(All.Errors.size(), "error") << " in "
       << counted(All.NumFiles, "file");
  OS << ".\n";
  if (std::string Counts = listCounts(All.Undecided); !Counts.empty())
    OS << "Could not decide: " << Counts << ".\n";
}

void writeText(raw_ostream &OS, const Results &All, ArrayRef<Group> Groups,
               bool ShowsAll) {
  for (auto [Index, Like] : enumerate(Groups)) {
    for (const Results::Entry &E : ShowsAll ? Like : Like.take_front())
      writeFinding(OS, E.Found, Index + 1);
    Group Others = ShowsAll ? Group() : Like.drop_front();
    for (const auto &[F, Job] : Others.take_front(MaxPlaces)) {
      writePlace(OS, F);
      OS << ": note: likewise "
         << (F.Variable.empty() ? "" : "'" + F.Variable + "' ") << "in "
         << demangle(F.Function) << '\n';
    }
    if (Others.size() > MaxPlaces)
      OS << "  and " << Others.size() - MaxPlaces
         << " more; --all shows them\n";
    OS << '\n';
  }
  writeSummary(OS, All, Groups.size());
}

template <typename T> static json::Object countsByKind(const T &ByKind) {
  json::Object Counts;
  for (auto [K, Count] : enumerate(ByKind))
    if (Count)
      Counts[nameOf(Kind(K))] = Count;
  return Counts;
}

void writeJSON(raw_ostream &OS, const Results &All, ArrayRef<Group> Groups) {
  json::OStream J(OS, /*IndentSize=*/1);
  J.object([&] {
    J.attribute("version", ReportVersion);
    J.attributeArray("findings", [&] {
      for (auto [Index, Like] : enumerate(Groups))
        for (const Results::Entry &E : Like) {
          json::Value Fields = E.Found;
          (*Fields.getAsObject())["group"] = Index + 1;
          J.value(Fields);
        }
    });
    J.attributeArray("passes", [&] {
      for (const Tally &T : rank(All))
        J.value(json::Object{{"pass", T.Pass},
                             {"findings", T.Total},
                             {"kinds", countsByKind(T.ByKind)}});
    });
    J.attribute("undecided", countsByKind(All.Undecided));
    J.attribute("baseline", All.NumKnown);
    J.attributeArray("errors", [&] {
      for (const auto &[File, Message] : All.Errors)
        J.value(
            json::Object{{"file", asJSON(File)}, {"message", asJSON(Message)}});
    });
  });
  OS << '\n';
}

/// Relative to the current folder if it lies within, as code scanning wants.
static std::string uriOf(const Finding &F) {
  std::string Whole = pathOf(F);
  StringRef Path = Whole;
  SmallString<128> Here;
  if (!sys::fs::current_path(Here))
    Path.consume_front((Here += "/").str());
  std::string URI = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    URI += isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + toHex(StringRef(&C, 1));
  return URI;
}

static json::Object resultOf(const Finding &F) {
  json::Object Place{{"artifactLocation", json::Object{{"uri", uriOf(F)}}}};
  if (F.Line)
    Place["region"] =
        json::Object{{"startLine", F.Line},
                     {"startColumn", std::max<uint64_t>(F.Column, 1)}};
  json::Object Function{{"name", asJSON(demangle(F.Function))},
                        {"kind", "function"}};
  json::Object Location{{"physicalLocation", std::move(Place)},
                        {"logicalLocations", json::Array{std::move(Function)}}};
  return json::Object{
      {"ruleId", nameOf(F.Category)},
      {"ruleIndex", unsigned(F.Category)},
      {"level", isLoss(F.Category) ? "warning" : "error"},
      {"message", json::Object{{"text", F.Pass + ": " + F.Message}}},
      {"locations", json::Array{std::move(Location)}},
      {"partialFingerprints", json::Object{{"salvor/v1", identityOf(F)}}},
      {"properties", F}};
}

void writeSARIF(raw_ostream &OS, const Results &All, ArrayRef<Group> Groups) {
  json::Array Rules, Found, Notifications;
  for (unsigned K : seq<unsigned>(NumKinds))
    Rules.push_back(json::Object{{"id", nameOf(Kind(K))}});
  for (Group Like : Groups)
    for (const Results::Entry &E : Like)
      Found.push_back(resultOf(E.Found));
  for (const auto &[File, Message] : All.Errors)
    Notifications.push_back(json::Object{
        {"level", "error"},
        {"message",
         json::Object{{"text", asJSON(join_items(": ", File, Message))}}}});
  json::Object Driver{{"name", "salvor check"},
                      {"version", SALVOR_VERSION},
                      {"rules", std::move(Rules)}};
  json::Object Invocation{
      {"executionSuccessful", All.Errors.empty()},
      {"toolExecutionNotifications", std::move(Notifications)}};
  json::Object Run{
      {"tool", json::Object{{"driver", std::move(Driver)}}},
      {"invocations", json::Array{std::move(Invocation)}},
      {"results", std::move(Found)},
      {"properties", json::Object{{"undecided", countsByKind(All.Undecided)}}}};
  OS << formatv("{0:1}\n", json::Value(json::Object{
                               {"version", "2.1.0"},
                               {"runs", json::Array{std::move(Run)}}}));
}

} // namespace salvor::check
