//===- LocationsTest.cpp - Merged, moved and new locations ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Locations.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace salvor;

namespace {

constexpr const char *Source = R"(
define i32 @f(i1 %c, ptr %p) !dbg !3 {
entry:
  br i1 %c, label %left, label %edge, !dbg !DILocation(line: 2, scope: !4)
left:
  %call = call i32 @f(i1 %c, ptr %p), !dbg !DILocation(line: 3, scope: !5, atomGroup: 1, atomRank: 1)
  %add = add i32 %call, 1, !dbg !DILocation(line: 4, scope: !5)
  %bare = add i32 %call, 1
  br label %next
next:
  br label %join
edge:
  %hook = call i32 @g()
  br label %join
join:
  %last = call i32 @g()
  ret i32 0, !dbg !DILocation(line: 9, scope: !6, atomGroup: 2, atomRank: 1)
}
declare i32 @g()
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!nodes = !{!3, !4, !5, !6, !7, !8}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, unit: !1, spFlags: DISPFlagDefinition, keyInstructions: true)
!4 = distinct !DILexicalBlock(scope: !3, file: !2)
!5 = distinct !DILexicalBlock(scope: !4, file: !2)
!6 = distinct !DILexicalBlock(scope: !4, file: !2)
!7 = distinct !DISubprogram(name: "bar", file: !8, unit: !1, spFlags: DISPFlagDefinition)
!8 = !DIFile(filename: "bar.h", directory: "/")
)";

class LocationsTest : public testing::Test {
protected:
  template <typename T = DILocalScope> T *node(unsigned Index) {
    return cast<T>(M->getNamedMetadata("nodes")->getOperand(Index));
  }
  template <typename T = Instruction> T &named(StringRef Name) {
    return *cast<T>(M->getFunction("f")->getValueSymbolTable()->lookup(Name));
  }
  DILocation *at(unsigned Line, unsigned Column, DILocalScope *Scope,
                 DILocation *Instance = nullptr) {
    return DILocation::get(Context, Line, Column, Scope, Instance);
  }
  DILocation *atom(unsigned Line, uint64_t Group, uint8_t Rank,
                   DILocation *Instance = nullptr) {
    return DILocation::get(Context, Line, 0, Instance ? Bar : Left, Instance,
                           false, Group, Rank);
  }
  DILocation *call(unsigned Line, unsigned Column, DILocalScope *Scope,
                   DILocation *Instance = nullptr) {
    return DILocation::getDistinct(Context, Line, Column, Scope, Instance);
  }
  DILocalScope *inHeader(DILocalScope *Scope) {
    return DILexicalBlockFile::get(Context, Scope, node<DIFile>(5), 0);
  }
  const DILocation *moved(StringRef Name, StringRef To) {
    Instruction &I = named(Name);
    BasicBlock &From = *I.getParent();
    I.moveBefore(named<BasicBlock>(To).getTerminator()->getIterator());
    setMovedLocation(I, From);
    return I.getDebugLoc();
  }

  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  DILocalScope *F = node(0), *Outer = node(1), *Left = node(2),
               *Right = node(3), *Bar = node(4);
};

TEST_F(LocationsTest, EqualLocationsStay) {
  EXPECT_EQ(mergeLocations({atom(3, 7, 2), atom(3, 7, 2)}), atom(3, 7, 2));
}

TEST_F(LocationsTest, ColumnsOfOneLineKeepTheLine) {
  EXPECT_EQ(mergeLocations({at(3, 1, Left), at(3, 9, Right), at(3, 1, Left)}),
            at(3, 0, Outer));
}

TEST_F(LocationsTest, DifferentLinesGiveLineZeroInTheCommonScope) {
  EXPECT_EQ(mergeLocations({at(3, 1, Left), at(4, 1, Right)}), at(0, 0, Outer));
}

TEST_F(LocationsTest, InlinedCodeMergesInTheCaller) {
  DILocation *Inlined = at(4, 10, Bar, call(9, 3, Left));
  EXPECT_EQ(mergeLocations({Inlined, at(11, 10, Right)}), at(0, 0, Outer));
  EXPECT_EQ(mergeLocations({Inlined, at(9, 10, Left)}), at(9, 0, Left));
}

TEST_F(LocationsTest, OneInlineInstanceIsKeptAndTwoAreNotFused) {
  DILocation *First = call(9, 3, Left), *Second = call(9, 3, Left);
  EXPECT_EQ(mergeLocations({at(4, 1, Bar, First), at(5, 1, Bar, First)}),
            at(0, 0, Bar, First));
  EXPECT_EQ(mergeLocations({at(4, 1, Bar, First), at(4, 1, Bar, Second)}),
            at(9, 3, Left));
}

TEST_F(LocationsTest, ALineNumberMeansNothingInAnotherFile) {
  EXPECT_EQ(mergeLocations({at(3, 1, Left), at(3, 1, inHeader(Left))}),
            at(0, 0, Left));
  EXPECT_EQ(
      mergeLocations({at(3, 1, inHeader(Left)), at(3, 1, inHeader(Right))}),
      at(3, 1, inHeader(Outer)));
}

TEST_F(LocationsTest, OnlyASharedDiscriminatorSurvives) {
  auto With = [&](unsigned Line, unsigned Column, unsigned Discriminator) {
    return at(Line, Column, Left)->cloneWithDiscriminator(Discriminator);
  };
  EXPECT_EQ(mergeLocations({With(3, 1, 2), With(3, 5, 2)}), With(3, 0, 2));
  EXPECT_EQ(mergeLocations({With(3, 1, 2), With(3, 1, 4)}), at(3, 1, Left));
  EXPECT_EQ(mergeLocations({With(3, 1, 2), With(4, 1, 2)}), at(0, 0, Left));
}

TEST_F(LocationsTest, AnAtomNeedsItsLineAndItsInstance) {
  EXPECT_EQ(mergeLocations({atom(3, 5, 2), atom(3, 0, 0), atom(3, 7, 1)}),
            atom(3, 7, 1));
  EXPECT_EQ(mergeLocations({atom(3, 5, 1), atom(4, 5, 1)}), at(0, 0, Left));
  EXPECT_EQ(mergeLocations({atom(3, 0, 0), atom(8, 5, 1, call(3, 0, Left))}),
            atom(3, 0, 0));
}

TEST_F(LocationsTest, NothingIsCommonToNoLocationOrToTwoFunctions) {
  EXPECT_EQ(mergeLocations({}), nullptr);
  EXPECT_EQ(mergeLocations({at(3, 1, Left), nullptr}), nullptr);
  EXPECT_EQ(mergeLocations({at(3, 1, Left), at(3, 1, Bar)}), nullptr);
}

TEST_F(LocationsTest, OrderDoesNotMatter) {
  std::mt19937 Random(1);
  DILocation *First = call(3, 1, Left);
  DILocation *Instances[] = {First, call(3, 2, Right), call(3, 1, Bar, First)};
  DILocalScope *Scopes[] = {F, Left, Right, inHeader(Left)};
  for (unsigned Round = 0; Round < 500; ++Round) {
    SmallVector<const DILocation *> Locations;
    while (Locations.size() < 4) {
      DILocation *Instance = Random() % 2 ? Instances[Random() % 3] : nullptr;
      unsigned Line = 3 + (Random() % 8 == 0), Column = Random() % 2;
      unsigned Group = Random() % 3, Rank = Group ? 1 + Random() % 2 : 0;
      Locations.push_back(DILocation::get(Context, Line, Column,
                                          Instance ? Bar : Scopes[Random() % 4],
                                          Instance, false, Group, Rank));
    }
    sort(Locations);
    const DILocation *Expected = mergeLocations(Locations);
    ASSERT_NE(Expected, nullptr);
    while (std::next_permutation(Locations.begin(), Locations.end()))
      ASSERT_EQ(mergeLocations(Locations), Expected);
  }
}

TEST_F(LocationsTest, AMissingLocationIsIgnoredOnlyWithinABlock) {
  Instruction &Add = named("add"), &Bare = named("bare");
  setMergedLocation(Bare, {&Bare, &Add});
  EXPECT_EQ(Bare.getDebugLoc().get(), at(4, 0, Left));
  setMergedLocation(Add, {&Add, &named("hook")});
  EXPECT_FALSE(Add.getDebugLoc());
}

TEST_F(LocationsTest, AMergedCallAlwaysHasALocation) {
  Instruction &Call = named("call");
  setMergedLocation(Call, {&Call, &named("hook")});
  EXPECT_EQ(Call.getDebugLoc().get(), at(0, 0, F));
}

TEST_F(LocationsTest, HoistingAndSinkingTakeTheLineAway) {
  EXPECT_EQ(moved("call", "entry"), at(0, 0, Outer));
  EXPECT_EQ(moved("add", "join"), nullptr);
}

TEST_F(LocationsTest, AMoveBetweenBlocksThatRunTogetherKeepsTheLine) {
  EXPECT_EQ(moved("add", "next"), at(4, 0, Left));
  EXPECT_EQ(moved("add", "left"), at(4, 0, Left));
}

TEST_F(LocationsTest, ANewCallTakesItsNeighboursLineButNotItsAtom) {
  setNewLocation(named("last"));
  EXPECT_EQ(named("last").getDebugLoc().get(), at(9, 0, Right));
}

TEST_F(LocationsTest, ANewCallOnABareEdgeGetsTheScopeOfBothEnds) {
  Instruction &Hook = named("hook");
  setNewLocation(Hook);
  EXPECT_EQ(Hook.getDebugLoc().get(), at(0, 0, Outer));

  named<BasicBlock>("entry").getTerminator()->setDebugLoc({});
  named<BasicBlock>("join").getTerminator()->setDebugLoc({});
  setNewLocation(Hook);
  EXPECT_EQ(Hook.getDebugLoc().get(), at(0, 0, F));
}

} // namespace
