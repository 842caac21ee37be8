//===- Calls.cpp - Following calls through a pass -------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A call's number is an alias scope. Cloning copies scopes and merging unites
// them, and they affect no pass, since nothing is marked noalias with them.
//
//===----------------------------------------------------------------------===//

#include "Meter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace salvor::meter {

constexpr StringLiteral Prefix = "salvor-call ";

void numberCalls(Module &M) {
  MDBuilder Builder(M.getContext());
  MDNode *Domain = Builder.createAliasScopeDomain("salvor-calls");
  unsigned Next = 0;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!isa<CallBase>(I) || isa<IntrinsicInst>(I))
        continue;
      MDNode *Scope =
          Builder.createAliasScope((Prefix + Twine(Next++)).str(), Domain);
      I.setMetadata(
          LLVMContext::MD_alias_scope,
          MDNode::concatenate(I.getMetadata(LLVMContext::MD_alias_scope),
                              MDNode::get(M.getContext(), Scope)));
    }
}

static json::Array numbersOf(const Instruction &I) {
  json::Array Numbers;
  if (MDNode *Scopes = I.getMetadata(LLVMContext::MD_alias_scope))
    for (const MDOperand &Scope : Scopes->operands()) {
      auto *Name = dyn_cast<MDString>(cast<MDNode>(Scope)->getOperand(0));
      StringRef Text = Name ? Name->getString() : "";
      if (Text.consume_front(Prefix))
        Numbers.push_back(Text.str());
    }
  return Numbers;
}

/// A name for the variable that stays the same if it moves to another function.
static std::string identify(const DbgVariableRecord &Record) {
  const DILocalVariable *Variable = Record.getVariable();
  std::string Name =
      formatv("{0}:{1}", Variable->getName(), Variable->getLine());
  for (const DILocation *Site = Record.getDebugLoc().getInlinedAt(); Site;
       Site = Site->getInlinedAt())
    Name += formatv("@{0}:{1}", Site->getLine(), Site->getColumn());
  return Name;
}

static json::Object toJSON(const Description &D) {
  const DbgVariableRecord &Record = *D.Record;
  json::Array Steps;
  for (auto Step : Record.getExpression()->expr_ops()) {
    json::Array Words{dwarf::OperationEncodingString(Step.getOp())};
    for (unsigned I = 0; I < Step.getNumArgs(); ++I)
      Words.push_back(Step.getArg(I));
    if (Step.getOp() != dwarf::DW_OP_LLVM_fragment)
      Steps.push_back(std::move(Words));
  }
  auto [Size, Offset] = Record.getFragmentOrEntireVariable();
  return json::Object{{"variable", identify(Record)},
                      {"offset", Offset},
                      {"size", Size ? Size : 64},
                      {"operands", D.Operands.size()},
                      {"is_address", Record.isAddressOfVariable()},
                      {"steps", std::move(Steps)}};
}

/// The low 64 bits of \p V, or 0 if it has none.
static Value *bitsOf(IRBuilder<> &Builder, Value *V) {
  if (V->getType()->isPointerTy())
    return Builder.CreatePtrToInt(V, Builder.getInt64Ty());
  unsigned Width = V->getType()->getPrimitiveSizeInBits().getKnownMinValue();
  if (!Width)
    return Builder.getInt64(0);
  return Builder.CreateZExtOrTrunc(
      Builder.CreateBitCast(V, Builder.getIntNTy(Width)), Builder.getInt64Ty());
}

static void addProbe(CallBase &Call, StringRef Label,
                     ArrayRef<Description> Descriptions) {
  Module &M = *Call.getModule();
  IRBuilder<> Builder(&Call);
  auto *Runs =
      new GlobalVariable(M, Builder.getInt32Ty(), /*isConstant=*/false,
                         GlobalValue::PrivateLinkage, Builder.getInt32(0));
  SmallVector<Value *> Arguments{Runs, Builder.CreateGlobalString(Label),
                                 nullptr};
  for (const Description &D : Descriptions)
    for (Value *Operand : D.Operands)
      Arguments.push_back(bitsOf(Builder, Operand));
  Arguments[2] = Builder.getInt32(Arguments.size() - 3);
  auto *Type = FunctionType::get(Builder.getVoidTy(), /*isVarArg=*/true);
  Builder.CreateCall(M.getOrInsertFunction("salvor_probe", Type), Arguments);
}

/// Makes the value of an uninitialized variable depend on the program's layout,
/// so that it is not compared.
static void exposeUndefined(Function &F) {
  for (BasicBlock &Block : F)
    for (PHINode &Phi : Block.phis())
      for (Use &Incoming : Phi.incoming_values())
        if (isa<UndefValue>(Incoming) && Phi.getType()->isIntOrPtrTy()) {
          IRBuilder<> Builder(&*F.front().getFirstInsertionPt());
          Value *Address = Builder.CreateAlloca(Builder.getInt8Ty());
          Incoming = Builder.CreateBitOrPointerCast(Address, Phi.getType());
        }
}

/// What is shown one frame up from each function that a pass has outlined. The
/// call of such a function has no number.
static DenseMap<const Function *, json::Array> describeCallers(Module &M) {
  DenseMap<const Function *, json::Array> Shown;
  for (Function &F : M) {
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(F))
      if (isa<CallBase>(I) && !isa<IntrinsicInst>(I) && numbersOf(I).empty())
        Calls.push_back(cast<CallBase>(&I));
    if (Calls.empty())
      continue;
    for (auto &[Call, Descriptions] : describeCalls(F, Calls))
      for (const Description &D : Descriptions)
        if (Call->getCalledFunction())
          Shown[Call->getCalledFunction()].push_back(toJSON(D));
  }
  return Shown;
}

json::Array probeCalls(Module &M, StringRef Name) {
  json::Array Sites;
  auto InCaller = describeCallers(M);
  for (Function &F : M) {
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(F))
      if (!numbersOf(I).empty())
        Calls.push_back(cast<CallBase>(&I));
    if (Calls.empty())
      continue;
    DescriptionsAtCalls Found = describeCalls(F, Calls);
    exposeUndefined(F);
    for (CallBase *Call : Calls) {
      std::string Label = formatv("{0}:{1}", Name, Sites.size());
      json::Array Descriptions;
      for (const Description &D : Found[Call])
        Descriptions.push_back(toJSON(D));
      addProbe(*Call, Label, Found[Call]);
      const DebugLoc &Location = Call->getDebugLoc();
      Sites.push_back(json::Object{{"label", Label},
                                   {"function", F.getName().str()},
                                   {"line", Location ? Location.getLine() : 0},
                                   {"numbers", numbersOf(*Call)},
                                   {"in_caller", InCaller.lookup(&F)},
                                   {"descriptions", std::move(Descriptions)}});
    }
  }
  return Sites;
}

} // namespace salvor::meter
