//===- Json.cpp - Write and read a report ---------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Text.h"

using namespace llvm;
using namespace salvor::audit;

/// Rises when an older release would misread a report.
static constexpr int FormatVersion = 1;

static constexpr std::array VerdictNames{"right", "address", "missing",
                                         "wrong", "unsure",  "diverged",
                                         "unset", "varies",  "absent"};
static constexpr std::array ViewNames{"breakpoint", "backtrace"};

template <typename Enum>
static bool readName(const json::Value &Value, ArrayRef<const char *> Names,
                     Enum &Result, json::Path At) {
  const auto *Found = find(Names, Value.getAsString().value_or(""));
  if (Found == Names.end()) {
    At.report("unknown name");
    return false;
  }
  Result = static_cast<Enum>(Found - Names.begin());
  return true;
}

namespace salvor::audit {

static json::Value toJSON(const Tally &Counted) {
  json::Object Result{{"compared", Counted.getCompared()}};
  for (auto [Name, Count] : zip_equal(VerdictNames, Counted.Counts))
    Result[Name] = Count;
  return Result;
}

static json::Value toJSON(const Reading &Shown) {
  json::Object Result{
      {"verdict", VerdictNames[static_cast<int>(Shown.Result)]}};
  if (!Shown.Text.empty())
    Result["text"] = toText(Shown.Text);
  if (!Shown.Why.empty())
    Result["why"] = Shown.Why;
  return Result;
}

static json::Value toJSON(const Row &Value) {
  return json::Object{{"name", toText(Value.Name)},
                      {"expected", toText(Value.Expected)},
                      {"shown", Value.Shown}};
}

static json::Value toJSON(const Visit &At) {
  return json::Object{{"view", ViewNames[static_cast<int>(At.Kind)]},
                      {"file", toText(At.File)},
                      {"line", At.Line},
                      {"function", toText(At.Function)},
                      {"during", toText(At.During)},
                      {"frames", At.Frames},
                      {"values", At.Rows}};
}

static json::Value toJSON(const FunctionFaults &Faults) {
  return json::Object{{"function", toText(Faults.First->Function)},
                      {"file", toText(Faults.First->File)},
                      {"line", Faults.First->Line},
                      {"wrong", Faults.Wrong},
                      {"missing", Faults.Missing}};
}

static bool fromJSON(const json::Value &Value, Verdict &Result, json::Path At) {
  return readName(Value, VerdictNames, Result, At);
}

static bool fromJSON(const json::Value &Value, View &Result, json::Path At) {
  return readName(Value, ViewNames, Result, At);
}

static bool fromJSON(const json::Value &Value, Reading &Result, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("verdict", Result.Result) &&
         Fields.mapOptional("text", Result.Text) &&
         Fields.mapOptional("why", Result.Why);
}

static bool fromJSON(const json::Value &Value, Row &Result, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("name", Result.Name) &&
         Fields.map("expected", Result.Expected) &&
         Fields.map("shown", Result.Shown);
}

static bool fromJSON(const json::Value &Value, Visit &Result, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("view", Result.Kind) &&
         Fields.map("file", Result.File) && Fields.map("line", Result.Line) &&
         Fields.map("function", Result.Function) &&
         Fields.map("during", Result.During) &&
         Fields.map("frames", Result.Frames) &&
         Fields.map("values", Result.Rows);
}

static bool fromJSON(const json::Value &Value, Build &Result, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("name", Result.Name) &&
         Fields.map("baseline", Result.IsBaseline) &&
         Fields.map("doubt", Result.Doubt);
}

static bool fromJSON(const json::Value &Value, Report &Result, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  int Version = 0;
  if (!Fields || !Fields.map("version", Version))
    return false;
  if (Version > FormatVersion) {
    At.report("it is from a later release of Salvor");
    return false;
  }
  return Fields.map("debugger", Result.Debugger) &&
         Fields.map("reference", Result.Reference) &&
         Fields.map("notes", Result.Notes) &&
         Fields.map("builds", Result.Builds) &&
         Fields.map("stops", Result.Visits) &&
         Fields.map("sources", Result.Sources);
}

} // namespace salvor::audit

static json::Value describeBuild(const Report &Audit, size_t Index) {
  const Build &Audited = Audit.Builds[Index];
  json::Object Result{{"name", toText(Audited.Name)},
                      {"baseline", Audited.IsBaseline},
                      {"doubt", Audited.Doubt},
                      {"worst", Audit.findWorstFunctions(Index)}};
  for (auto [Kind, Name] : zip_equal(Views, ViewNames)) {
    Summary Counted = Audit.summarize(Index, Kind);
    Result[Name] =
        json::Object{{"frames", Counted.Frames}, {"values", Counted.Values}};
  }
  return Result;
}

void Report::printJson(raw_ostream &Out) const {
  json::OStream Json(Out);
  Json.object([&] {
    Json.attribute("version", FormatVersion);
    Json.attribute("debugger", toText(Debugger));
    Json.attribute("reference", toText(Reference));
    Json.attribute("notes", json::Array(map_range(Notes, toText)));
    Json.attributeArray("builds", [&] {
      for (size_t Index = 0; Index < Builds.size(); ++Index)
        Json.value(describeBuild(*this, Index));
    });
    Json.attributeArray("stops", [&] {
      for (const Visit &At : Visits)
        Json.value(At);
    });
    Json.attributeObject("sources", [&] {
      for (const auto &[Name, Text] : Sources)
        Json.attribute(*toText(Name).getAsString(), toText(Text));
    });
  });
  Out << '\n';
}

void Report::printPage(raw_ostream &Out, StringRef Template) const {
  std::string Json;
  raw_string_ostream Stream(Json);
  printJson(Stream);
  auto [Before, After] = Template.split("@REPORT@");
  Out << Before;
  // Without this sign, no text can end the element that holds the JSON.
  for (char C : Json)
    C == '<' ? Out << "\\u003c" : Out << C;
  Out << After;
}

Expected<Report> Report::parse(const json::Value &Json) {
  Report Result;
  json::Path::Root Root("report");
  if (!fromJSON(Json, Result, Root))
    return Root.getError();
  size_t Builds = Result.Builds.size();
  auto IsShort = [&](const Row &Value) { return Value.Shown.size() != Builds; };
  for (const Visit &At : Result.Visits)
    if (At.Frames.size() != Builds || any_of(At.Rows, IsShort))
      return createStringError(
          "a stop does not have one verdict for each build");
  return Result;
}
