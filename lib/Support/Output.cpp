//===- Output.cpp - Write output files ------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// llvm::writeToOutput does not serve here. It renames its temporary file over
// any kind of node, also after a failed write, and it takes a '%' in the name
// of a directory for a placeholder.
//
//===----------------------------------------------------------------------===//

#include "Output.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <filesystem>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

using namespace llvm;
namespace stdfs = std::filesystem;

static std::error_code writeDescriptor(int Descriptor, StringRef Contents,
                                       bool ShouldClose) {
  raw_fd_ostream Stream(Descriptor, ShouldClose, /*unbuffered=*/true);
  Stream << Contents;
  if (ShouldClose && Descriptor > STDERR_FILENO)
    Stream.close();
  std::error_code Result = Stream.error();
  Stream.clear_error();
  return Result;
}

static std::error_code writeInPlace(const stdfs::path &Path,
                                    StringRef Contents) {
  // Opening one of this process's descriptors again would not share its file
  // offset, and is impossible for a socket.
  int Descriptor = -1;
  if (sys::fs::equivalent(Path.parent_path().c_str(), "/proc/self/fd") &&
      !StringRef(Path.filename().native()).getAsInteger(10, Descriptor))
    return writeDescriptor(Descriptor, Contents, /*ShouldClose=*/false);
  Descriptor = open(Path.c_str(), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
  if (Descriptor < 0)
    return errnoAsErrorCode();
  return writeDescriptor(Descriptor, Contents, /*ShouldClose=*/true);
}

static std::error_code replaceFile(const stdfs::path &Path, StringRef Contents,
                                   unsigned Permissions) {
  std::string Temporary = Path.parent_path() / ".salvor-XXXXXX";
  int Descriptor = mkostemp(Temporary.data(), O_CLOEXEC);
  if (Descriptor < 0)
    return errnoAsErrorCode();
  sys::RemoveFileOnSignal(Temporary);
  scope_exit RemoveTemporary([&] {
    unlink(Temporary.c_str());
    sys::DontRemoveFileOnSignal(Temporary);
  });
  // File systems without permissions, such as FAT, may reject this call.
  fchmod(Descriptor, Permissions);
  if (std::error_code Failure =
          writeDescriptor(Descriptor, Contents, /*ShouldClose=*/true))
    return Failure;
  std::error_code Failure = sys::fs::rename(Temporary, Path.c_str());
  // A file that is mounted into a container cannot be replaced.
  if (Failure == std::errc::device_or_resource_busy)
    return sys::fs::copy_file(Temporary, Path.c_str());
  return Failure;
}

/// Returns whether \p Path is in /proc. A link there refers to an open file,
/// which its target path may no longer name.
static bool isInProcfs(const stdfs::path &Path) {
  struct statfs FileSystem;
  return statfs(Path.parent_path().c_str(), &FileSystem) == 0 &&
         FileSystem.f_type == PROC_SUPER_MAGIC;
}

static std::error_code writePath(stdfs::path Path, StringRef Contents) {
  // This also rejects a cycle of links, so the loop below terminates.
  sys::fs::file_status Status;
  std::error_code Failure = sys::fs::status(Path.c_str(), Status);
  if (Failure && Failure != std::errc::no_such_file_or_directory)
    return Failure;
  // real_path would fail on a dangling link, and would resolve those in /proc.
  while (!isInProcfs(Path) && sys::fs::is_symlink_file(Path.c_str())) {
    Path = Path.parent_path() / stdfs::read_symlink(Path, Failure);
    if (Failure)
      return Failure;
  }
  if (isInProcfs(Path) || (exists(Status) && !is_regular_file(Status)))
    return writeInPlace(Path, Contents);
  return replaceFile(Path, Contents,
                     exists(Status) ? Status.permissions() & sys::fs::all_all
                                    : (sys::fs::all_read | sys::fs::all_write) &
                                          ~sys::fs::getUmask());
}

Error salvor::writeOutput(StringRef Path, StringRef Contents) {
  bool IsStdout = Path == "-";
  std::error_code Failure =
      IsStdout ? writeDescriptor(STDOUT_FILENO, Contents, /*ShouldClose=*/false)
               : writePath(stdfs::path(".") / Path.str(), Contents);
  if (Failure)
    return createFileError(IsStdout ? "standard output" : Path, Failure);
  return Error::success();
}

Error salvor::writeOutput(StringRef Path,
                          function_ref<void(raw_ostream &)> Print) {
  std::string Contents;
  raw_string_ostream Stream(Contents);
  Print(Stream);
  return writeOutput(Path, Contents);
}

std::optional<std::string>
salvor::diagnoseFullDisk(const std::string &Directory) {
  if (auto Space = sys::fs::disk_space(Directory); Space && !Space->available)
    return "no space is left for temporary files in '" + Directory + "'";
  return std::nullopt;
}
