//===- Bitcode.cpp - Recognize bitcode that Salvor compiled ---------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This reads the bitstream directly. Loading the module would need libLLVM,
// which takes as long to start as a small link.
//
//===----------------------------------------------------------------------===//

#include "Bitcode.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace salvor;

namespace {

/// Searches a bitstream for a function's !salvor attachment.
class AttachmentScanner {
public:
  explicit AttachmentScanner(StringRef Bitstream) : Cursor(Bitstream) {}

  /// Reads to the end of the block \p BlockID, or until the search succeeds.
  Error scanBlock(std::optional<unsigned> BlockID);

  bool IsFound = false;

private:
  Error scanSubBlock(unsigned BlockID);
  Error scanRecord(std::optional<unsigned> BlockID, unsigned AbbreviationID);

  BitstreamCursor Cursor;
  std::optional<BitstreamBlockInfo> BlockInfo;
  /// The number that the module gives to the metadata kind "salvor".
  std::optional<uint64_t> KindID;
};

} // namespace

Error AttachmentScanner::scanBlock(std::optional<unsigned> BlockID) {
  while (!IsFound) {
    BitstreamEntry Entry{};
    if (Error Failure = Cursor.advance().moveInto(Entry))
      return Failure;
    if (Entry.Kind == BitstreamEntry::Error ||
        Entry.Kind == BitstreamEntry::EndBlock)
      break;
    if (Error Failure = Entry.Kind == BitstreamEntry::SubBlock
                            ? scanSubBlock(Entry.ID)
                            : scanRecord(BlockID, Entry.ID))
      return Failure;
  }
  return Error::success();
}

Error AttachmentScanner::scanSubBlock(unsigned BlockID) {
  if (BlockID == bitc::BLOCKINFO_BLOCK_ID) {
    Error Failure = Cursor.ReadBlockInfoBlock().moveInto(BlockInfo);
    Cursor.setBlockInfo(BlockInfo ? &*BlockInfo : nullptr);
    return Failure;
  }
  // The block of metadata kinds precedes the functions.
  bool IsRelevant = BlockID == bitc::MODULE_BLOCK_ID ||
                    BlockID == bitc::METADATA_KIND_BLOCK_ID ||
                    BlockID == bitc::METADATA_ATTACHMENT_ID ||
                    (BlockID == bitc::FUNCTION_BLOCK_ID && KindID);
  if (!IsRelevant)
    return Cursor.SkipBlock();
  if (Error Failure = Cursor.EnterSubBlock(BlockID))
    return Failure;
  return scanBlock(BlockID);
}

Error AttachmentScanner::scanRecord(std::optional<unsigned> BlockID,
                                    unsigned AbbreviationID) {
  SmallVector<uint64_t, 64> Fields;
  if (Error Failure = Cursor.readRecord(AbbreviationID, Fields).takeError())
    return Failure;
  // A kind is [ID, name...].
  if (BlockID == bitc::METADATA_KIND_BLOCK_ID && !Fields.empty() &&
      std::string(Fields.begin() + 1, Fields.end()) == "salvor")
    KindID = Fields.front();
  // A function's attachments are [(kind, node)...]. Those of an instruction
  // start with its index, so their count is odd.
  if (BlockID == bitc::METADATA_ATTACHMENT_ID && Fields.size() % 2 == 0)
    for (size_t Index = 0; Index < Fields.size(); Index += 2)
      IsFound |= Fields[Index] == KindID;
  return Error::success();
}

bool salvor::isSalvorBitcode(StringRef Contents) {
  if (!Contents.consume_front("BC\xC0\xDE"))
    return false;
  AttachmentScanner Scanner(Contents);
  // The linker reports malformed bitcode.
  consumeError(Scanner.scanBlock(std::nullopt));
  return Scanner.IsFound;
}

template <typename ELFType> static StringRef findLTOSection(StringRef Object) {
  auto File = expectedToOptional(object::ELFFile<ELFType>::create(Object));
  auto Sections = File ? expectedToOptional(File->sections()) : std::nullopt;
  if (Sections)
    for (const auto &Section : *Sections)
      if (Section.sh_type == ELF::SHT_LLVM_LTO)
        return Object.substr(Section.sh_offset, Section.sh_size);
  return "";
}

StringRef salvor::getEmbeddedBitcode(StringRef Object) {
  // Salvor supports only little-endian targets.
  auto [Class, Encoding] = object::getElfArchType(Object);
  if (Encoding != ELF::ELFDATA2LSB)
    return "";
  return Class == ELF::ELFCLASS64 ? findLTOSection<object::ELF64LE>(Object)
                                  : findLTOSection<object::ELF32LE>(Object);
}
