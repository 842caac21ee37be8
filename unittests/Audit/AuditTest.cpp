//===- AuditTest.cpp - Names of functions, and matching frames ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Audit/Trace.h"

#include "gtest/gtest.h"

using namespace llvm;
using namespace salvor::audit;

TEST(FunctionNames, LoseWhatOnlySomeFramesHave) {
  const std::array<std::array<StringRef, 3>, 11> Cases{{
      {"main", "main", ""},
      {"std::map<int, a::b>::at(int const&) const", "at", "map"},
      {"(anonymous namespace)::helper(void (*)(int))", "helper", ""},
      {"void space::sort<int>(int*)", "sort", "space"},
      {"Text::~Text()", "~Text", "Text"},
      {"Text::name[abi:cxx11]() const &", "name", "Text"},
      {"Text::operator<(Text const&)", "operator<", "Text"},
      {"Box<int>::operator->() const", "operator->", "Box"},
      {"Box<int>::operator[](unsigned long)", "operator[]", "Box"},
      {"run(int)::{lambda(int)#1}::operator()(int) const", "operator()", ""},
      {"__cxx_global_var_init.12", "__cxx_global_var_init", ""},
  }};
  for (auto [Full, Base, Scope] : Cases) {
    EXPECT_EQ(getBaseName(Full), Base);
    EXPECT_EQ(getScopeName(Full), Scope) << Full.str();
  }
}

static Frame frameOf(const char *Function, unsigned Line,
                     const char *Scope = "") {
  return {Function, Scope, "/source/main.c", Line, 0};
}

/// Returns the index that each expected frame has in \p Shown, with '?' after
/// one that is not certain and '-' for none.
static std::string matchAll(ArrayRef<Frame> Expected, ArrayRef<Frame> Shown) {
  std::string Result;
  for (unsigned Index = 0; Index < Expected.size(); ++Index) {
    auto Found = matchFrame(View::Backtrace, Expected, Index, Shown);
    Result +=
        !Found ? "-"
               : std::to_string(Found->Index) + (Found->IsCertain ? "" : "?");
  }
  return Result;
}

TEST(MatchFrame, SkipsATailCall) {
  EXPECT_EQ(matchAll({frameOf("f", 1), frameOf("tail", 2), frameOf("main", 3)},
                     {frameOf("f", 1), frameOf("main", 3)}),
            "0-1");
}

TEST(MatchFrame, FindsAFrameWithTheWrongLine) {
  EXPECT_EQ(matchAll({frameOf("f", 1), frameOf("f", 2)},
                     {frameOf("f", 1), frameOf("f", 9)}),
            "01");
}

TEST(MatchFrame, DoubtsRecursionThatBecameALoop) {
  EXPECT_EQ(matchAll({frameOf("f", 1), frameOf("f", 2), frameOf("f", 2),
                      frameOf("main", 3)},
                     {frameOf("f", 1), frameOf("f", 2), frameOf("main", 3)}),
            "01?-2");
}

TEST(MatchFrame, DoubtsABacktraceThatWasCutShort) {
  std::vector<Frame> Deep(MostFrames, frameOf("f", 2));
  EXPECT_EQ(matchAll(Deep, Deep).substr(0, 4), "0?1?");
}

TEST(MatchFrame, TellsMethodsOfOneNameApart) {
  EXPECT_EQ(
      matchAll({frameOf("get", 1, "Inner")}, {frameOf("get", 1, "Outer")}),
      "-");
  EXPECT_EQ(matchAll({frameOf("get", 1, "Inner")}, {frameOf("get", 1)}), "0");
}
