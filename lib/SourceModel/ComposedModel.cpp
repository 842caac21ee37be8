//===- ComposedModel.cpp - Models joined along calls ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceModel/ComposedModel.h"

using namespace llvm;

namespace salvor {

/// Appends instances to a composed model, depth first.
class Composer {
public:
  Composer(ComposedModel &Result, ComposedModel::CalleeSelector SelectCallee)
      : Result(Result), SelectCallee(SelectCallee) {}

  void run(ModuleModel::Entry &Root);

private:
  /// An index into Labels, which stands for a block that may not exist yet.
  using Label = unsigned;

  /// The position within the instance that is being appended.
  struct Cursor {
    unsigned Instance;
    Label FirstLabel, Unwind;
    unsigned Step = 0;
    ArrayRef<MemoryAccess> Accesses;
    ArrayRef<SourceCall> Calls;
  };

  void appendInstance(ModuleModel::Entry &Function, unsigned Parent,
                      const SourceCall *Call, Label Unwind);
  void addObjects(unsigned Index);
  void appendSteps(Cursor &At, unsigned End);
  bool appendCall(Cursor &At, unsigned Block);
  void appendBlock(Cursor &At, unsigned Block, Label Return);
  Label createLabels(unsigned Count);
  void openBlock(Label Start, unsigned Instance);
  void closeBlock(ArrayRef<Label> Successors);

  ComposedModel &Result;
  ComposedModel::CalleeSelector SelectCallee;
  std::vector<unsigned> Labels;
  std::vector<std::pair<unsigned, Label>> Edges;
};

Composer::Label Composer::createLabels(unsigned Count) {
  Labels.resize(Labels.size() + Count);
  return Labels.size() - Count;
}

void Composer::openBlock(Label Start, unsigned Instance) {
  Labels[Start] = Result.Flow.blocks().size();
  Result.FirstInstances.push_back(Instance);
}

/// The block gets one more step, so that it is never empty.
void Composer::closeBlock(ArrayRef<Label> Successors) {
  for (Label To : Successors)
    if (To != None)
      Edges.emplace_back(Result.Flow.blocks().size(), To);
  Result.Flow.addBlock(++Result.StepCount);
}

/// Appends the steps of the instance up to \p End, and their accesses.
void Composer::appendSteps(Cursor &At, unsigned End) {
  Result.Instances[At.Instance].Runs.emplace_back(At.Step, Result.StepCount);
  for (; !At.Accesses.empty() && At.Accesses[0].Step < End;
       At.Accesses.consume_front()) {
    const MemoryAccess &A = At.Accesses[0];
    Result.Events.push_back({A.What,
                             Result.StepCount + A.Step - At.Step,
                             {At.Instance, A.Address},
                             {At.Instance, A.Operand},
                             A.Size,
                             A.IsVolatile,
                             At.Instance,
                             A.Step});
  }
  Result.StepCount += End - std::exchange(At.Step, End);
}

/// Appends the steps up to and with the next call, which is in \p Block.
/// Returns whether its callee has been composed.
bool Composer::appendCall(Cursor &At, unsigned Block) {
  const SourceCall &Call = At.Calls.consume_front();
  if (!Call.MayAccessMemory)
    return false;
  const Graph::Block &B = Result.getModel(At.Instance).Flow.block(Block);
  bool IsTerminator = Call.Step + 1 == B.End;
  appendSteps(At, Call.Step + 1);
  if (ModuleModel::Entry *Callee = SelectCallee(At.Instance, Call)) {
    Result.Instances[At.Instance].Callees.emplace_back(Call.Step,
                                                       Result.Instances.size());
    appendInstance(*Callee, At.Instance, &Call,
                   IsTerminator ? At.FirstLabel + B.Successors.back()
                                : At.Unwind);
    return true;
  }
  if (Call.ReturnsTwice)
    Result.SecondReturns.push_back(Result.Events.size());
  Result.Events.push_back({MemoryAccess::Escape,
                           Result.StepCount - 1,
                           {},
                           {},
                           0,
                           false,
                           At.Instance,
                           Call.Step,
                           &Call});
  if (Call.MayThrow && !IsTerminator && At.Unwind != None) {
    Label Next = createLabels(1);
    closeBlock({Next, At.Unwind});
    openBlock(Next, At.Instance);
  }
  return false;
}

/// If \p Return is None, a block that returns stays open for the caller.
void Composer::appendBlock(Cursor &At, unsigned Block, Label Return) {
  const FunctionModel &Model = Result.getModel(At.Instance);
  const Graph::Block &B = Model.Flow.block(Block);
  if (Block)
    openBlock(At.FirstLabel + Block, At.Instance);
  bool EndsInCallee = false;
  while (!At.Calls.empty() && At.Calls[0].Step < B.End)
    EndsInCallee = appendCall(At, Block) && At.Step == B.End;
  if (At.Step < B.End)
    appendSteps(At, B.End);

  if (is_contained(Model.ReturnBlocks, Block)) {
    if (Return != None)
      closeBlock(Return);
    return;
  }
  SmallVector<Label, 2> Successors;
  for (unsigned To : ArrayRef(B.Successors).drop_back(EndsInCallee))
    Successors.push_back(At.FirstLabel + To);
  if (is_contained(Model.ResumeBlocks, Block))
    Successors.push_back(At.Unwind);
  if (Model.Branches[Block].Condition)
    Result.Branches[Result.Flow.blocks().size()] = {At.Instance,
                                                    &Model.Branches[Block]};
  closeBlock(Successors);
}

/// The memory behind an argument is the caller's, unless the call copies it.
void Composer::addObjects(unsigned Index) {
  ComposedModel::Instance &New = Result.Instances[Index];
  const FunctionModel &Model = New.Function->Model;
  for (const StackObject &Object : Model.Objects) {
    const SourceSymbol &Symbol = Model.getSymbol(Object.Address);
    bool IsPassed = New.Call && Symbol.What == SourceSymbol::Argument;
    if (IsPassed && !Object.IsByValue)
      continue;
    New.Objects.emplace_back(Object.Address, Result.Objects.size());
    Result.Objects.push_back({Index, &Object});
    if (!IsPassed)
      continue;
    ArrayRef<Term> Arguments = New.Call->Arguments;
    Result.Events.push_back(
        {MemoryAccess::Copy,
         Result.StepCount - 1,
         {Index, Object.Address},
         {New.Parent,
          Symbol.Index < Arguments.size() ? Arguments[Symbol.Index] : nullptr},
         Object.Size,
         false,
         New.Parent,
         New.Call->Step});
  }
  std::ranges::sort(New.Objects, {},
                    [](const auto &Entry) { return Entry.first->payload(); });
}

/// The instance starts in the open block, and leaves a block open.
void Composer::appendInstance(ModuleModel::Entry &Function, unsigned Parent,
                              const SourceCall *Call, Label Unwind) {
  const FunctionModel &Model = Function.Model;
  unsigned Index = Result.Instances.size();
  Result.Instances.push_back({&Function, Parent, Call, Result.StepCount});
  addObjects(Index);

  unsigned BlockCount = Model.Flow.blocks().size();
  Cursor At{Index, createLabels(BlockCount), Unwind,
            0,     Model.Accesses,           Model.Calls};
  bool ReturnsAtEnd =
      Model.ReturnBlocks.size() == 1 && Model.ReturnBlocks[0] == BlockCount - 1;
  Label Return = ReturnsAtEnd ? None : createLabels(1);
  for (unsigned Block : seq(BlockCount))
    appendBlock(At, Block, Return);
  if (!ReturnsAtEnd)
    openBlock(Return, Call ? Parent : Index);
  Result.Instances[Index].End = Result.StepCount;
}

void Composer::run(ModuleModel::Entry &Root) {
  openBlock(createLabels(1), 0);
  appendInstance(Root, None, nullptr, None);
  closeBlock({});
  for (auto [From, To] : Edges)
    Result.Flow.addEdge(From, Labels[To]);
  Result.Flow.analyze();
}

void ComposedModel::compose(ModuleModel::Entry &Root,
                            CalleeSelector SelectCallee) {
  Composer(*this, SelectCallee).run(Root);
}

unsigned ComposedModel::getComposedStep(unsigned Index,
                                        unsigned OwnStep) const {
  auto [Own, Composed] =
      *std::prev(partition_point(Instances[Index].Runs, [&](const auto &Run) {
        return Run.first <= OwnStep;
      }));
  return Composed + OwnStep - Own;
}

unsigned ComposedModel::getOwnStep(unsigned Index,
                                   unsigned ComposedStep) const {
  auto [Own, Composed] =
      *std::prev(partition_point(Instances[Index].Runs, [&](const auto &Run) {
        return Run.second <= ComposedStep;
      }));
  return Own + ComposedStep - Composed;
}

unsigned ComposedModel::findCallee(unsigned Index, unsigned OwnStep) const {
  const auto &Callees = Instances[Index].Callees;
  const auto *It = lower_bound(Callees, std::pair(OwnStep, 0U));
  return It != Callees.end() && It->first == OwnStep ? It->second : None;
}

unsigned ComposedModel::findObject(InstanceTerm Address) const {
  const auto &Own = Instances[Address.Instance].Objects;
  const auto *It = partition_point(Own, [&](const auto &Entry) {
    return Entry.first->payload() < Address.Value->payload();
  });
  return It != Own.end() && It->first == Address.Value ? It->second : None;
}

iota_range<unsigned> ComposedModel::getEventsAt(unsigned Step) const {
  auto Found = std::ranges::equal_range(Events, Step, {}, &Event::Step);
  return seq<unsigned>(Found.begin() - Events.begin(),
                       Found.end() - Events.begin());
}

} // namespace salvor
