//===- Finding.cpp - What the checker reports -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Finding.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace salvor::check {

static constexpr std::array<StringLiteral, NumKinds> Names = {
    "lost-location", "lost-variable",      "wrong-location", "wrong-scope",
    "wrong-value",   "invalid-expression", "code-change"};

StringRef nameOf(Kind K) { return Names[K]; }

std::optional<Kind> kindNamed(StringRef Name) {
  const auto *It = find(Names, Name);
  return It == Names.end() ? std::nullopt
                           : std::optional(Kind(It - Names.begin()));
}

void Finding::locate(const DILocation *At) {
  while (At && !At->getLine() && At->getInlinedAt())
    At = At->getInlinedAt();
  if (!At)
    return;
  File = At->getFilename();
  Directory = At->getDirectory();
  Line = At->getLine() ? At->getLine()
                       : At->getScope()->getSubprogram()->getLine();
  Column = At->getColumn();
}

json::Value asJSON(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static json::Value asArray(const std::vector<std::string> &Lines) {
  return json::Array(map_range(Lines, [](StringRef S) { return asJSON(S); }));
}

json::Value toJSON(const Finding &F) {
  return json::Object{
      {"kind", nameOf(F.Category)},
      {"cause", F.Cause},
      {"pass", asJSON(F.Pass)},
      {"function", asJSON(F.Function)},
      {"variable", F.Variable.empty() ? nullptr : asJSON(F.Variable)},
      {"file", asJSON(F.File)},
      {"directory", asJSON(F.Directory)},
      {"line", F.Line},
      {"column", F.Column},
      {"message", asJSON(F.Message)},
      {"remedy", asJSON(F.Remedy)},
      {"inputs", asArray(F.Inputs)},
      {"before", asArray(F.Before)},
      {"after", asArray(F.After)},
      {"step", F.Step}};
}

bool fromJSON(const json::Value &V, Finding &F, json::Path P) {
  json::ObjectMapper O(V, P);
  std::string Name;
  std::optional<std::string> Variable;
  if (!O || !O.map("kind", Name) || !O.map("variable", Variable))
    return false;
  std::optional<Kind> K = kindNamed(Name);
  if (!K) {
    P.field("kind").report("unknown kind");
    return false;
  }
  F.Category = *K;
  F.Variable = Variable.value_or("");
  return O.map("pass", F.Pass) && O.map("function", F.Function) &&
         O.map("file", F.File) && O.map("line", F.Line) &&
         O.mapOptional("cause", F.Cause) &&
         O.mapOptional("directory", F.Directory) &&
         O.mapOptional("column", F.Column) &&
         O.mapOptional("message", F.Message) &&
         O.mapOptional("remedy", F.Remedy) &&
         O.mapOptional("inputs", F.Inputs) &&
         O.mapOptional("before", F.Before) && O.mapOptional("after", F.After) &&
         O.mapOptional("step", F.Step);
}

void Log::write(StringRef Key, json::Value V) {
  OS << json::Value(json::Object{{Key, std::move(V)}}) << '\n';
  OS.flush();
}

void Log::add(const Finding &F) {
  HasInvalid |= is_contained({"call", "foreign", "malformed"}, F.Cause);
  if (Seen.insert(hash_combine(F.Category, F.Cause, F.Pass, F.Function,
                               F.Variable, F.File, F.Line))
          .second)
    write("finding", F);
}

void Log::error(const Twine &Message) { write("error", asJSON(Message.str())); }

void Log::finish() { write("undecided", json::Array(Undecided)); }

} // namespace salvor::check
