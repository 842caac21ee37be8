//===- Clock.cpp - The calls that all builds make alike -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Clock.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace salvor::audit;

/// Returns whether optimizers both add and remove calls of \p Name, so that
/// equal counts would prove nothing.
static bool isSynthesized(StringRef Name) {
  return is_contained(
      {"memcpy", "memmove", "memset", "memcmp", "strlen", "_Unwind_Resume"},
      Name);
}

Clock Clock::forCensus(ArrayRef<const Binary *> Builds) {
  std::map<StringRef, size_t> Callers;
  for (const Binary *Build : Builds) {
    StringSet<> Called;
    for (const Call &Site : Build->Calls)
      if (Called.insert(Site.Callee->Name).second)
        ++Callers[Site.Callee->Name];
  }
  Clock Result;
  for (auto [Name, Count] : Callers) {
    if (Count < Builds.size() || isSynthesized(Name))
      continue;
    for (bool LeavesUnit : {false, true}) {
      Result.Counters[{Name, LeavesUnit}] = Result.Callees.size();
      Result.Callees.push_back({Name});
    }
  }
  return Result;
}

Clock Clock::narrow(ArrayRef<Census> Runs, bool WereCutOff) const {
  Clock Result;
  for (unsigned Inside = 0; Inside < Callees.size(); Inside += 2) {
    SmallVector<uint64_t> FromOutside, FromAnywhere;
    for (const Census &Counts : Runs) {
      FromOutside.push_back(Counts[Inside + 1]);
      FromAnywhere.push_back(Counts[Inside] + Counts[Inside + 1]);
    }
    bool CountsAll = all_equal(FromAnywhere);
    uint64_t Calls = CountsAll ? FromAnywhere[0] : *min_element(FromOutside);
    if (!Calls || !(CountsAll || WereCutOff || all_equal(FromOutside)))
      continue;
    StringRef Name = Callees[Inside].Name;
    Result.Counters[{Name, true}] = Result.Callees.size();
    if (CountsAll)
      Result.Counters[{Name, false}] = Result.Callees.size();
    Result.Callees.push_back({Name, Calls});
  }
  return Result;
}

std::optional<unsigned> Clock::findCounter(const Call &Site) const {
  auto Found = Counters.find({Site.Callee->Name, Site.LeavesUnit});
  return Found == Counters.end() ? std::nullopt : std::optional(Found->second);
}
