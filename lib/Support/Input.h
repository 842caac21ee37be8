//===- Input.h - Read text and JSON files -----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SUPPORT_INPUT_H
#define SALVOR_LIB_SUPPORT_INPUT_H

#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace salvor {

/// Returns the contents of \p Path without a UTF-8 byte order mark. The path
/// "-" is standard input.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readTextFile(const llvm::Twine &Path);

/// Parses the text of \p Path as JSON. Unlike llvm::json::parse, this returns
/// an error for nesting that could overflow the stack. Errors name the file.
llvm::Expected<llvm::json::Value> readJSONFile(const llvm::Twine &Path);

} // namespace salvor

#endif // SALVOR_LIB_SUPPORT_INPUT_H
