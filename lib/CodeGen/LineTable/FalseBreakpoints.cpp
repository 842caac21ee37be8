//===- FalseBreakpoints.cpp - Breakpoints on lines that need not run ------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction keeps its line when a pass moves it across a branch:
//
//   10  if (p->ready)        cmp  [rdi], 0     line 10
//   11    state = 2;         setne al
//   12  use(&state);         mov  [rsp], eax   line 11, even if !p->ready
//
// A line is guarded by each edge of the source's control flow graph that
// dominates all its instructions. A *test* is a machine comparison or branch
// that evaluates the condition of such an edge. If an instruction of the line
// dominates or postdominates a test, it runs for either outcome, so it is no
// breakpoint location. A guard without a test may have been folded to a
// constant, and is no evidence.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/LineTable/BreakpointLocations.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace salvor {

/// How many dominators of a line are examined in each frame.
constexpr unsigned MaxGuardDepth = 64;
/// How many machine blocks are searched between an instruction and a test.
constexpr unsigned MaxSearchBlocks = 64;

namespace {

class FalseStopFinder {
public:
  FalseStopFinder(const Code &Function, ArrayRef<SourcePosition> Sites);

  bool isFalseStop(unsigned Instruction);

private:
  unsigned getLineDominator(const FunctionModel &Model, unsigned Line);
  bool isControlledBy(unsigned Instruction, unsigned Test) const;
  bool followsEveryOutcome(unsigned Instruction, unsigned Test,
                           ArrayRef<unsigned> Copies) const;
  bool ignoresEdge(unsigned Instruction, const Frame &F, unsigned From,
                   unsigned To) const;
  bool ignoresGuard(unsigned Instruction, const Frame &F, unsigned Block) const;

  const Code &Function;
  ArrayRef<SourcePosition> Sites;
  /// The result of reverseGraph(Function).
  Graph Reversed;
  /// The tests of the branch that ends each source block of each frame.
  DenseMap<std::pair<const Frame *, unsigned>, SmallVector<unsigned, 2>> Tests;
  /// For each model and line, the nearest block that dominates all its steps.
  DenseMap<const FunctionModel *, DenseMap<unsigned, unsigned>> LineDominators;
};

} // namespace

/// Returns the graph whose dominators are the postdominators of \p Flow. Its
/// block 0 is the exit, and its block I + 1 is block I of \p Flow.
static Graph reverseGraph(const Code &Flow) {
  Graph Result;
  for (size_t Index = 0; Index <= Flow.blocks().size(); ++Index)
    Result.addBlock(0);
  for (auto [Index, Block] : enumerate(Flow.blocks())) {
    // A return or a tail call may be conditional.
    if (Block.Successors.empty() ||
        any_of(Flow.machineBlock(Index),
               [](const MachineInstr &MI) { return MI.isReturn(); }))
      Result.addEdge(0, Index + 1);
    for (unsigned Successor : Block.Successors)
      Result.addEdge(Successor + 1, Index + 1);
  }
  Result.analyze();
  return Result;
}

/// Returns the nearest block that dominates \p Block, which may be None, and
/// \p Step. An unreachable step has no effect.
static unsigned findCommonDominator(const Graph &Flow, unsigned Block,
                                    unsigned Step) {
  unsigned Other = Flow.pointOf(Step).Block;
  if (Flow.block(Other).Rank == None)
    return Block;
  if (Block == None)
    return Other;
  while (!Flow.dominates(Block, Other))
    Block = Flow.block(Block).Dominator;
  return Block;
}

/// Whether \p MI is a conditional branch, or a comparison that no branch uses.
/// A branch may reuse the comparison of an earlier one, with its location.
static bool isTest(const MachineInstr &MI) {
  if (MI.isConditionalBranch() || !MI.isCompare())
    return MI.isConditionalBranch();
  auto Later =
      make_range(std::next(MI.getIterator()), MI.getParent()->instr_end());
  auto Next = find_if(Later, [](const MachineInstr &Other) {
    return Other.isCompare() || Other.isConditionalBranch();
  });
  return Next == Later.end() || !Next->isConditionalBranch();
}

/// Returns the source block whose branch \p MI evaluates, or None.
static unsigned findTestedBlock(const MachineInstr &MI,
                                const FunctionModel &Model) {
  ArrayRef<unsigned> Steps = Model.stepsAt(*MI.getDebugLoc());
  if (Steps.empty())
    return None;
  unsigned Index = Model.Flow.pointOf(Steps.front()).Block;
  const Graph::Block &Block = Model.Flow.block(Index);
  // The last two steps are the comparison and the branch. The location of a
  // macro may belong to several blocks.
  return Block.Successors.size() > 1 && Steps.back() < Block.End &&
                 Steps.back() + 2 >= Block.End
             ? Index
             : None;
}

/// Whether the edge from \p From to \p To leaves a loop.
static bool isExitEdge(const Graph &Flow, unsigned From, unsigned To) {
  unsigned Loop = Flow.block(From).Loop;
  return Loop != None && !Flow.loopContains(Loop, To);
}

static bool isExitingBlock(const Graph &Flow, unsigned Block) {
  return any_of(Flow.block(Block).Successors, [&](unsigned Successor) {
    return isExitEdge(Flow, Block, Successor);
  });
}

FalseStopFinder::FalseStopFinder(const Code &Function,
                                 ArrayRef<SourcePosition> Sites)
    : Function(Function), Sites(Sites), Reversed(reverseGraph(Function)) {
  for (const auto &[Index, MI, Site] :
       enumerate(Function.instructions(), Sites))
    if (isTest(*MI) && MI->getDebugLoc() && Site.In->Known)
      if (unsigned Block = findTestedBlock(*MI, Site.In->Known->Model);
          Block != None)
        Tests[{Site.In, Block}].push_back(Index);
}

unsigned FalseStopFinder::getLineDominator(const FunctionModel &Model,
                                           unsigned Line) {
  auto [It, IsNew] = LineDominators.try_emplace(&Model);
  DenseMap<unsigned, unsigned> &Dominators = It->second;
  if (IsNew) {
    for (auto [Step, Location] : enumerate(Model.Locations)) {
      if (!Location)
        continue;
      unsigned &Block =
          Dominators.try_emplace(Location->getLine(), None).first->second;
      Block = findCommonDominator(Model.Flow, Block, Step);
    }
  }
  return Dominators.lookup_or(Line, None);
}

/// Whether only one edge from the block of \p Test leads to \p Instruction.
bool FalseStopFinder::isControlledBy(unsigned Instruction,
                                     unsigned Test) const {
  ArrayRef<unsigned> Successors =
      Function.block(Function.blockOf(Test)).Successors;
  return Successors.size() > 1 && any_of(Successors, [&](unsigned Successor) {
           return Function.block(Successor).Predecessors.size() == 1 &&
                  Function.dominates(Successor, Function.blockOf(Instruction));
         });
}

/// Whether \p Instruction postdominates \p Test, and each outcome can reach it
/// before one of the \p Copies of \p Test evaluates the condition again.
bool FalseStopFinder::followsEveryOutcome(unsigned Instruction, unsigned Test,
                                          ArrayRef<unsigned> Copies) const {
  unsigned Block = Function.blockOf(Instruction);
  unsigned TestBlock = Function.blockOf(Test);
  if (Block == TestBlock)
    return true;
  if (!Reversed.dominates(Block + 1, TestBlock + 1))
    return false;
  SmallSetVector<unsigned, 16> Reaching;
  Reaching.insert(Block);
  for (unsigned Index = 0;
       Index < std::min<size_t>(Reaching.size(), MaxSearchBlocks); ++Index)
    for (unsigned Predecessor : Function.block(Reaching[Index]).Predecessors)
      if (none_of(Copies, [&](unsigned Copy) {
            return Function.blockOf(Copy) == Predecessor;
          }))
        Reaching.insert(Predecessor);
  return all_of(Function.block(TestBlock).Successors, [&](unsigned Successor) {
    return Reaching.contains(Successor);
  });
}

/// Whether \p Instruction runs even if the source block \p From of \p F does
/// not branch to \p To.
bool FalseStopFinder::ignoresEdge(unsigned Instruction, const Frame &F,
                                  unsigned From, unsigned To) const {
  auto It = Tests.find({&F, From});
  if (It == Tests.end() || any_of(It->second, [&](unsigned Test) {
        return isControlledBy(Instruction, Test);
      }))
    return false;
  const Graph &Flow = F.Known->Model.Flow;
  bool LeavesLoop = isExitEdge(Flow, From, To);
  return any_of(It->second, [&](unsigned Test) {
    // The body of a rotated loop precedes the test that admits the next
    // iteration.
    if (Function.dominates(Function.pointAt(before(Instruction)),
                           Function.pointAt(before(Test))))
      return LeavesLoop || (!isExitingBlock(Flow, From) &&
                            !isExitingBlock(Function, Function.blockOf(Test)));
    // The loop may have been deleted, with the iteration that takes its exit.
    return !LeavesLoop && followsEveryOutcome(Instruction, Test, It->second);
  });
}

/// Whether \p Instruction ignores an edge that dominates \p Block of \p F.
bool FalseStopFinder::ignoresGuard(unsigned Instruction, const Frame &F,
                                   unsigned Block) const {
  const Graph &Flow = F.Known->Model.Flow;
  for (unsigned Depth = 0; Depth < MaxGuardDepth && Block != None && Block != 0;
       ++Depth, Block = Flow.block(Block).Dominator)
    if (ArrayRef<unsigned> From = Flow.block(Block).Predecessors;
        From.size() == 1 && ignoresEdge(Instruction, F, From[0], Block))
      return true;
  return false;
}

bool FalseStopFinder::isFalseStop(unsigned Instruction) {
  const Frame *F = Sites[Instruction].In;
  unsigned Line = Function.instructions()[Instruction]->getDebugLoc().getLine();
  if (F->Known &&
      ignoresGuard(Instruction, *F, getLineDominator(F->Known->Model, Line)))
    return true;
  // An inlined line is also guarded by whatever guards the call.
  for (; F->Caller; F = F->Caller) {
    unsigned Block = None;
    for (unsigned Call : F->Calls)
      Block = findCommonDominator(F->Caller->Known->Model.Flow, Block, Call);
    if (Block != None && ignoresGuard(Instruction, *F->Caller, Block))
      return true;
  }
  return false;
}

void removeFalseStops(const Code &Function, ArrayRef<SourcePosition> Sites,
                      BitVector &Stops) {
  if (Stops.none())
    return;
  FalseStopFinder Finder(Function, Sites);
  // The first one ends the prologue, and is the function's own breakpoint.
  // LLVM writes no row for an instruction that sets the frame up.
  for (unsigned Instruction : drop_begin(Stops.set_bits()))
    if (!Function.instructions()[Instruction]->getFlag(
            MachineInstr::FrameSetup) &&
        Finder.isFalseStop(Instruction))
      Stops.reset(Instruction);
}

} // namespace salvor
