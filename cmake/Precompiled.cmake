# SalvorPrecompiled owns the precompiled header that all components share. A
# source file still includes what it uses. Salvor's own headers stay out, so that
# editing one does not rebuild everything.
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(SalvorPrecompiled OBJECT "${PROJECT_BINARY_DIR}/Precompiled.cpp")
target_precompile_headers(SalvorPrecompiled PRIVATE
  <llvm/ADT/APFloat.h>
  <llvm/ADT/APInt.h>
  <llvm/ADT/ArrayRef.h>
  <llvm/ADT/BitVector.h>
  <llvm/ADT/DenseMap.h>
  <llvm/ADT/DenseSet.h>
  <llvm/ADT/MapVector.h>
  <llvm/ADT/PostOrderIterator.h>
  <llvm/ADT/STLExtras.h>
  <llvm/ADT/SetVector.h>
  <llvm/ADT/SmallPtrSet.h>
  <llvm/ADT/SmallVector.h>
  <llvm/ADT/Statistic.h>
  <llvm/ADT/StringRef.h>
  <llvm/Analysis/LoopInfo.h>
  <llvm/BinaryFormat/Dwarf.h>
  <llvm/CodeGen/MachineFrameInfo.h>
  <llvm/CodeGen/MachineFunction.h>
  <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/MachineInstr.h>
  <llvm/CodeGen/MachineRegisterInfo.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetRegisterInfo.h>
  <llvm/CodeGen/TargetSubtargetInfo.h>
  <llvm/IR/ConstantRange.h>
  <llvm/IR/Constants.h>
  <llvm/IR/DebugInfo.h>
  <llvm/IR/DebugInfoMetadata.h>
  <llvm/IR/Dominators.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/Instructions.h>
  <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h>
  <llvm/IR/PassManager.h>
  <llvm/Support/Error.h>
  <llvm/Support/raw_ostream.h>
  <llvm/Target/TargetMachine.h>
)
