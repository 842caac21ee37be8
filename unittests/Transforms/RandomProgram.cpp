//===- RandomProgram.cpp - Programs to transform --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/RandomProgram.h"
#include "salvor/Dwarf/Records.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;

namespace salvor::test {

constexpr unsigned NumVariables = 4, NumBlocks = 12, MaxCalls = 40;

constexpr const char *Common = R"(
declare i32 @get()
declare void @observe(i32)
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 1, scope: !3)
!20 = !DILocalVariable(name: "a", scope: !3, line: 0, type: !4)
!21 = !DILocalVariable(name: "b", scope: !3, line: 1, type: !4)
!22 = !DILocalVariable(name: "c", scope: !3, line: 2, type: !4)
!23 = !DILocalVariable(name: "d", scope: !3, line: 3, type: !4)
)";

std::unique_ptr<Module> parse(StringRef Code, LLVMContext &Context) {
  SMDiagnostic Problem;
  auto M = parseAssemblyString((Code + Common).str(), Problem, Context);
  if (!M)
    report_fatal_error(Problem.getMessage());
  return M;
}

BasicBlock *block(Module &M, StringRef Name) {
  return cast<BasicBlock>(
      M.getFunction("f")->getValueSymbolTable()->lookup(Name));
}

namespace {

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  std::string function();

private:
  unsigned below(unsigned Limit) { return Random() % Limit; }
  std::string emit(const std::string &Operation);
  std::string variable() {
    return emit(formatv("load i32, ptr %s{0}", below(NumVariables)));
  }
  std::string test();
  std::string value();
  void assign(unsigned Variable, const std::string &Value);
  void jump(unsigned From);

  std::mt19937 Random;
  std::string Text;
  unsigned NumValues = 0;
};

/// The value of each variable that a frame shows.
using Shown = std::array<std::optional<uint64_t>, NumVariables>;

struct Observation {
  uint64_t Argument;
  std::vector<Shown> Frames;
};

/// Runs a function, noting what the records have said by each observe().
class Interpreter {
public:
  explicit Interpreter(unsigned Seed) : Random(Seed) {}

  Value *run(Function &F, ArrayRef<Value *> Arguments);
  bool isDone() const { return Calls.size() >= MaxCalls; }

  std::vector<Observation> Calls;

private:
  void note(DbgVariableRecord &Record);
  Value *execute(Instruction &I);
  Value *valueOf(Value *V) { return Values.lookup_or(V, V); }

  std::mt19937 Random;
  DenseMap<Value *, Value *> Values, Memory;
  std::vector<Shown> Frames;
};

} // namespace

std::string Generator::emit(const std::string &Operation) {
  std::string Name = formatv("%v{0}", NumValues++);
  Text += Name + " = " + Operation + ", !dbg !10\n";
  return Name;
}

std::string Generator::test() {
  const char *Predicate = std::array{"eq", "ne", "slt", "ugt"}[below(4)];
  std::string Left = variable();
  return emit(formatv("icmp {0} i32 {1}, {2}", Predicate, Left, below(3)));
}

std::string Generator::value() {
  switch (below(8)) {
  case 0:
    return emit("call i32 @get()");
  case 1:
    return variable();
  case 2:
    return emit("add i32 1, " + variable());
  case 3:
    return emit("zext i1 " + test() + " to i32");
  case 4: {
    std::string Condition = test();
    return emit("select i1 " + Condition + ", i32 2, i32 " + variable());
  }
  default:
    return std::to_string(below(3));
  }
}

void Generator::assign(unsigned Variable, const std::string &Value) {
  Text += formatv("store i32 {0}, ptr %s{1}\n"
                  "#dbg_value(i32 {0}, !2{1}, !DIExpression(), !10)\n",
                  Value, Variable);
}

void Generator::jump(unsigned From) {
  auto Target = [&]() -> std::string {
    return formatv("label %b{0}", std::min(From + 1 + below(3), NumBlocks));
  };
  std::string First = Target(), Second = Target(), Third = Target();
  // Every loop makes a call, so that a limit on calls ends it.
  if (!below(8)) {
    Text += formatv("call void @observe(i32 {0}), !dbg !10\n", variable());
    Second = formatv("label %b{0}", below(From + 1));
  }
  std::string Jump = "br " + First;
  if (!below(6))
    Jump = formatv("switch i32 {0}, {1} [i32 0, {2} i32 1, {3}]", variable(),
                   First, Second, Third);
  else if (below(4))
    Jump = formatv("br i1 {0}, {1}, {2}", test(), First, Second);
  Text += Jump + ", !dbg !10\n";
}

std::string Generator::function() {
  Text = "define void @f() !dbg !3 {\n";
  for (unsigned Variable = 0; Variable < NumVariables; ++Variable) {
    Text += formatv("%s{0} = alloca i32\n", Variable);
    assign(Variable, emit("call i32 @get()"));
  }
  Text += "br label %b0\n";
  for (unsigned Block = 0; Block < NumBlocks; ++Block) {
    Text += formatv("b{0}:\n", Block);
    for (unsigned Count = below(3); Count; --Count) {
      std::string Value = value();
      assign(below(NumVariables), Value);
    }
    if (!below(3))
      Text += formatv("call void @observe(i32 {0}), !dbg !10\n", Block);
    jump(Block);
  }
  return Text +
         formatv("b{0}:\ncall void @observe(i32 0), !dbg !10\nret void }",
                 NumBlocks)
             .str();
}

std::unique_ptr<Module> randomProgram(unsigned Seed, LLVMContext &Context) {
  std::unique_ptr<Module> M = parse(Generator(Seed).function(), Context);
  Function &F = *M->getFunction("f");
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      Slots.push_back(Slot);
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
  return M;
}

void Interpreter::note(DbgVariableRecord &Record) {
  auto &Slot = Frames.back()[Record.getVariable()->getLine()];
  Slot.reset();
  if (Record.isKillLocation())
    return;
  TermContext Terms;
  SmallVector<Term> Operands;
  for (Value *Operand : Record.location_ops()) {
    auto *Number = dyn_cast<ConstantInt>(valueOf(Operand));
    ASSERT_TRUE(Number) << "a record uses a value that was never computed";
    Operands.push_back(Terms.constant(Number->getValue()));
  }
  Term T = readExpression(Terms, *Record.getExpression(), Operands, 32);
  ASSERT_TRUE(T && T->is(Op::Constant));
  Slot = uint32_t(T->payload());
}

Value *Interpreter::execute(Instruction &I) {
  SmallVector<Value *> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(valueOf(Operand));
  if (isa<AllocaInst>(I))
    return &I;
  if (isa<StoreInst>(I))
    return Memory[Operands[1]] = Operands[0];
  if (isa<LoadInst>(I))
    return Memory.lookup_or(Operands[0], PoisonValue::get(I.getType()));
  if (!isa<CallInst>(I))
    return ConstantFoldInstOperands(
        &I, to_vector(map_range(Operands, CastTo<Constant>)),
        I.getDataLayout());
  auto &Callee = cast<Function>(*Operands.pop_back_val());
  if (!Callee.isDeclaration())
    return run(Callee, Operands);
  if (Operands.empty())
    return ConstantInt::get(I.getType(), Random() % 3);
  Calls.push_back({cast<ConstantInt>(Operands[0])->getZExtValue(), Frames});
  return nullptr;
}

Value *Interpreter::run(Function &F, ArrayRef<Value *> Arguments) {
  for (auto [Parameter, Argument] : zip(F.args(), Arguments))
    Values[&Parameter] = Argument;
  Frames.emplace_back();
  for (BasicBlock *Block = &F.front();;) {
    for (Instruction &I : make_range(Block->getFirstNonPHIIt(), Block->end())) {
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        note(Record);
      Value *Result = I.isTerminator() ? nullptr : execute(I);
      Values[&I] = Result;
      if (isDone())
        return nullptr;
    }
    Instruction &Jump = Block->back();
    Value *Operand =
        Jump.getNumOperands() ? valueOf(Jump.getOperand(0)) : nullptr;
    if (isa<ReturnInst>(Jump)) {
      Frames.pop_back();
      return Operand;
    }
    auto *Number = dyn_cast<ConstantInt>(Operand);
    auto *Switch = dyn_cast<SwitchInst>(&Jump);
    BasicBlock *Next = Switch
                           ? Switch->findCaseValue(Number)->getCaseSuccessor()
                           : Jump.getSuccessor(Number && Number->isZero());
    SmallVector<std::pair<Value *, Value *>> Incoming;
    for (PHINode &Phi : Next->phis())
      Incoming.emplace_back(&Phi, valueOf(Phi.getIncomingValueForBlock(Block)));
    for (auto [Phi, Input] : Incoming)
      Values[Phi] = Input;
    Block = Next;
  }
}

static void expectOperandsDominate(Function &F) {
  DominatorTree Dominators(F);
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      for (Value *Operand : Record.location_ops())
        EXPECT_TRUE(Dominators.dominates(Operand, &I));
}

unsigned expectSameBehaviour(Module &Before, Module &After) {
  EXPECT_FALSE(verifyModule(After, &errs()));
  for (Function &F : After)
    if (!F.isDeclaration())
      expectOperandsDominate(F);
  unsigned Compared = 0;
  for (unsigned Input = 0; Input < 12; ++Input) {
    Interpreter Old(Input), New(Input);
    Old.run(*Before.getFunction("f"), {});
    New.run(*After.getFunction("f"), {});
    EXPECT_EQ(Old.Calls.size(), New.Calls.size());
    for (auto [Expected, Actual] : zip(Old.Calls, New.Calls)) {
      EXPECT_EQ(Expected.Argument, Actual.Argument);
      for (const Shown &Frame : Actual.Frames)
        for (auto [Right, Value] : zip(Expected.Frames[0], Frame)) {
          EXPECT_TRUE(!Value || Value == Right) << "with input " << Input;
          Compared += Value.has_value();
        }
    }
  }
  return Compared;
}

} // namespace salvor::test
